import { defineCommand, type Command, type IFileSystem } from 'just-bash/browser';
import { changesBetween } from '../../changes';
import { isStored, type Content } from '../../contents';
import type { GitRequest, GitResult } from '../../git';
import { WORKSPACE } from '../../resolve-path';
import type { FileTree } from '../../runtime';
import { peekWorkspace } from '../io/file-system';
import { binary } from '../io/output';
import { putStoredFile } from '../io/stored-files';
import { fromArray } from '../text/bytes';

export type AskGit = (request: GitRequest<Content>) => Promise<GitResult>;

/** `git`, which the page answers. `before` is the workspace as the run found it. */
export function gitCommand(ask: AskGit, fs: IFileSystem, before: FileTree): Command {
  return defineCommand('git', async (args, { cwd, exportedEnv }) => {
    const changed = changesBetween(before, peekWorkspace(fs));
    const width = parseInt(exportedEnv?.COLUMNS ?? '');
    const columns = Number.isSafeInteger(width) && width > 0 ? width : undefined;
    const { stdout, stderr, exitCode, restored } = await ask({ args, cwd, changed, columns });
    // A file may take the name of a folder that goes, so removals come first.
    for (const [path, bytes] of restored) if (!bytes) await fs.rm(`${WORKSPACE}/${path}`, { force: true });
    for (const [path, bytes] of restored) {
      const target = `${WORKSPACE}/${path}`;
      const original = before.get(path);
      // The workspace has no file where one is absent, but the run does.
      if (!bytes && changed.has(path) && isStored(original) && original.absence)
        putStoredFile(fs, target, original);
      if (!bytes) continue;
      const isFile = (await fs.lstat(target).catch(() => undefined))?.isFile;
      if (!isFile) await fs.rm(target, { force: true, recursive: true });
      await fs.writeFile(target, bytes);
    }
    return { ...binary(fromArray(stdout)), stderr, exitCode };
  });
}
