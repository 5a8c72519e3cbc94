import { codedError } from '../system/errors';
import { path } from './path';

export function fileURLToPath(address: string | URL): string {
  const { protocol, pathname } = new URL(address);
  if (protocol !== 'file:')
    throw codedError('ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file', TypeError);
  return decodeURIComponent(pathname);
}

export function pathToFileURL(file: string): URL {
  return new URL(`file://${path.resolve(file).replace(/[%?#\\]/g, encodeURIComponent)}`);
}

export const url = { URL, URLSearchParams, fileURLToPath, pathToFileURL };
