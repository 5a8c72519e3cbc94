import { MODES, type BaseFile } from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import type { Redactor } from '$lib/domain/secrets/redaction';
import type { FetchedCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { forEachAtOnce, packContent, type Content } from '$lib/workspace/checkout/open/contents';
import { checkTotalSize } from '$lib/workspace/checkout/open/limits';
import type { ReadOptions } from '$lib/workspace/checkout/open/read-entries';
import { likelySecretIn } from '$lib/workspace/folder/likely-secrets';
import type { SourceFolder } from './sources';
import { UNREADABLE, walkFolder, type Walked } from './walk';

/** A folder or a zip that has been read, for the user to look over. */
export interface ReadFolder extends Omit<Walked, 'found'> {
  name: string;
  /** `secret` says why a file is likely to hold one. */
  files: { path: string; mode: string; content: Content; secret?: string }[];
}

/** A folder that is past a limit is refused before its files are read. */
export async function readFolder(
  root: SourceFolder,
  stored: Redactor,
  { signal, onProgress }: ReadOptions & { signal: AbortSignal },
): Promise<ReadFolder> {
  const { found, leftOut, gitignores } = await walkFolder(root, signal);
  if (found.length + leftOut.length === 0) throw new Error(`${root.name} has no files.`);
  checkTotalSize(root.name, found);
  const files: ReadFolder['files'] = [];
  let done = 0;

  async function read(file: Walked['found'][number]): Promise<void> {
    const { path, size } = file;
    const mode = file.executable ? MODES.executable : MODES.file;
    const bytes = await file.bytes().catch((error: unknown) => {
      // The browser refuses a file that is locked or has just changed. Any other error is that of a damaged zip.
      if (!(error instanceof DOMException)) throw error;
    });
    if (!bytes) leftOut.push({ path, mode, size, absence: 'excluded', reason: UNREADABLE });
    else
      files.push({
        path,
        mode,
        secret: likelySecretIn(path, bytes, stored),
        content: await packContent(bytes),
      });
    onProgress?.(++done, found.length);
  }

  await forEachAtOnce(found, read, signal);
  return { name: root.name, files: files.sort(byPath), leftOut: leftOut.sort(byPath), gitignores };
}

/** A likely secret stays out unless its path is among the `ticked` ones. */
export function checkoutOfFolder(
  folder: ReadFolder,
  ticked: ReadonlySet<string> = new Set(),
): FetchedCheckout {
  const { name, leftOut, gitignores } = folder;
  const contents = new Map<string, Content>();
  const read = folder.files.map(({ path, mode, content, secret }): BaseFile => {
    const { size, blob } = content;
    if (secret && !ticked.has(path)) return { path, mode, size, absence: 'excluded', reason: secret };
    contents.set(blob.hash, content);
    return { path, mode, size, hash: blob.hash };
  });
  const files = [...read, ...leftOut].sort(byPath);
  return {
    checkout: { name, files, gitignores, history: [{ kind: 'open', time: Date.now(), changes: [] }] },
    contents,
  };
}
