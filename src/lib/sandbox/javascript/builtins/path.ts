import posix from 'path-browserify';
import { volume } from '../system/volume';

const { win32: _win32, posix: _posix, ...functions } = posix;

const resolve = (...parts: string[]): string => posix.resolve(volume.cwd, ...parts);

export const path = {
  ...functions,
  resolve,
  relative: (from: string, to: string) => posix.relative(resolve(from), resolve(to)),
  format: ({ ext = '', ...parts }: Parameters<typeof posix.format>[0]) =>
    posix.format({ ...parts, ext: ext.replace(/^(?=[^.])/, '.') }),
};

Object.assign(path, { posix: path });
