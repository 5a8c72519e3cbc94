import { MAX_FILE_BYTES, MAX_WORKSPACE_FILES } from '$lib/domain/files';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { mapOnDisk } from './disk';
import { Gitignores } from './gitignores';
import { likelySecret } from './likely-secrets';

export interface FolderFile {
  path: string;
  size: number;
  /** Why it is likely to hold a secret. Such a file starts unticked. */
  secret?: string;
}

export interface Scan {
  files: FolderFile[];
  /** Files and folders that stay out of the workspace. */
  skipped: string[];
}

export const KEY_FILE =
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|env|ovpn|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)|^(credentials|secrets?)(\.(json|ya?ml|toml|csv|txt))?$|^(client_secret|service[-_]account).*\.json$/i;

/**
 * Dotfiles, key files and `node_modules` are never mirrored in either direction. Reading them would hand secrets to a
 * model, and writing them would let a model plant a Git hook or an editor task.
 */
export function isExcluded(path: string): boolean {
  const steps = path.split('/');
  return steps.some((step) => /^(\.|node_modules$)/i.test(step)) || KEY_FILE.test(steps.at(-1) ?? '');
}

/** Lists the files that could be added, except those that are `known`. It reads the start of each to look for secrets. */
export async function scanFolder(
  root: FileSystemDirectoryHandle,
  stored: Redactor,
  known = new Set<string>(),
): Promise<Scan> {
  const skipped: string[] = [];
  const rules = new Gitignores({ ignoreCase: true });
  const found = new Map<string, FileSystemFileHandle>();

  async function walk(directory: FileSystemDirectoryHandle, prefix: string): Promise<void> {
    const entries: (FileSystemDirectoryHandle | FileSystemFileHandle)[] = [];
    for await (const entry of directory.values()) entries.push(entry);
    for (const entry of entries) {
      if (entry.name === '.gitignore' && entry.kind === 'file')
        rules.add(prefix, await (await entry.getFile()).text());
    }

    for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name))) {
      const path = prefix + entry.name.normalize('NFC') + (entry.kind === 'directory' ? '/' : '');
      // A `.crswap` file is the browser's own, and lasts for one write.
      if (path.endsWith('.crswap')) continue;
      if (isExcluded(path) || rules.ignores(path)) skipped.push(path);
      else if (entry.kind === 'directory') await walk(entry, path);
      else if (found.set(path, entry).size > MAX_WORKSPACE_FILES)
        throw new Error(
          `${root.name} holds more than ${MAX_WORKSPACE_FILES.toLocaleString('en')} files. Choose a smaller folder, or name some in .gitignore.`,
        );
    }
  }

  // No file is read until all are counted, so that too large a folder is refused quickly.
  await walk(root, '');
  const unknown = [...found].filter(([path]) => !known.has(path));
  const files = await mapOnDisk(unknown, async ([path, handle]): Promise<FolderFile> => {
    const file = await handle.getFile();
    const { size } = file;
    return { path, size, secret: size > MAX_FILE_BYTES ? undefined : await likelySecret(path, file, stored) };
  });
  for (const { path, size } of files) if (size > MAX_FILE_BYTES) skipped.push(path);
  return { files: files.filter(({ size }) => size <= MAX_FILE_BYTES), skipped };
}
