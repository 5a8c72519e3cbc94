/**
 * Gitea applies a patch with options that tidy white space, and so would change line ends. Git leaves a binary hunk as
 * it is, so here every file is written as one.
 */
import type { NewCommit } from '../host';
import { blobId } from '../object-id';
import { literalHunk, quotePath, splitChangeOfType } from '../patch-encoding';

type File = NewCommit['files'][number];

const NO_ID = '0'.repeat(40);

export async function exactPatch(files: File[]): Promise<string> {
  const parts: string[] = [];
  for (const file of files.flatMap(splitChangeOfType)) parts.push(await patchOfFile(file));
  return parts.join('');
}

async function patchOfFile({ path, before, after }: File): Promise<string> {
  const modes = !before
    ? [`new file mode ${after?.mode}`]
    : after
      ? [`old mode ${before.mode}`, `new mode ${after.mode}`]
      : [`deleted file mode ${before.mode}`];
  return [
    `diff --git ${quotePath(`a/${path}`)} ${quotePath(`b/${path}`)}`,
    ...modes,
    `index ${before?.sha ?? NO_ID}..${after ? await blobId(after.content) : NO_ID}`,
    'GIT binary patch',
    await literalHunk(after?.content ?? new Uint8Array()),
  ].join('\n');
}
