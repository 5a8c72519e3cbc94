/** Files and streams for commands that work on arrays of bytes. */
import type { Bytes } from '$lib/base/bytes';
import { binary } from '../../io/output';
import type { ExecResult } from '../../library';
import { fromArray, toArray } from '../../text/bytes';
import type { Context } from './options';

export function binaryOutput(parts: Uint8Array[]): ExecResult {
  return binary(parts.map(fromArray).join(''));
}

export function joinBytes(parts: Uint8Array[]): Bytes {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** A file's bytes, or those of standard input for `-`. */
export async function readBinary(ctx: Context, name: string): Promise<Bytes> {
  const { fs, cwd } = ctx;
  if (name === '-' || name === '/dev/stdin') return toArray(String(ctx.stdin)) as Bytes;
  const path = fs.resolvePath(cwd, name);
  if (!(await fs.exists(path))) throw new Error(`${name}: No such file or directory`);
  if ((await fs.stat(path)).isDirectory) throw new Error(`${name}: Is a directory`);
  return (await fs.readFileBuffer(path)) as Bytes;
}

/** The library's own write would make missing folders, replace a folder, and reset a file's permissions. */
export async function writeBinary({ fs, cwd }: Context, name: string, bytes: Uint8Array): Promise<void> {
  const path = fs.resolvePath(cwd, name);
  if (!(await fs.exists(fs.resolvePath(path, '..')))) throw new Error(`${name}: No such file or directory`);
  const old = await fs.stat(path).catch(() => undefined);
  if (old?.isDirectory) throw new Error(`${name}: Is a directory`);
  if (path === '/dev/null') return;
  await fs.writeFile(path, bytes);
  if (old) await fs.chmod(path, old.mode);
}
