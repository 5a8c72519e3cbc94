/** The tools that move and delete files. Both keep every revision, so the user can undo them. */
import * as z from 'zod';
import type { FileChange, WorkspaceFile } from '$lib/domain/files';
import { baseName, normalisePath } from '$lib/domain/paths';
import { absentAt, obtainOriginal } from '$lib/workspace/checkout/download/lookup';
import { markUntrusted } from '$lib/workspace/files/untrusted-text';
import type { Run } from '../run';
import { defineTool } from '../tool';
import { filesUnder, requireFile } from './file-access';

export const moveFile = defineTool({
  name: 'move_file',
  group: 'write',
  description: 'Rename or move a file.',
  input: { path: z.string(), new_path: z.string() },
  activity: ({ path }) => `Moving ${path ?? 'a file'}`,
  async run({ path, new_path }, run) {
    const { workspace } = run.session;
    const file = await requireFile(run, path);
    const to = destinationOf(run, file, new_path);
    if (workspace.find(to) || absentAt(workspace, to)?.isInside === false)
      throw new Error(`There is already a file named ${to}. Choose another name.`);
    await obtainOriginal(workspace, file.path, run.signal);
    const sameVolume = workspace.volumeAt(to) === workspace.volumeOf(file.id);
    const changes = sameVolume ? [rename(run, file, to)] : await copyAndDelete(run, file, to);
    return { title: `Moved ${file.path} to ${to}`, output: `Moved ${file.path} to ${to}.`, changes };
  },
});

/** A file that is moved to a folder keeps its name. */
function destinationOf(run: Run, file: WorkspaceFile, given: string): string {
  const isFolder =
    /^\.?$|\/$/.test(given) || filesUnder(run, given).some(({ path }) => path !== normalisePath(given));
  return normalisePath(isFolder ? `./${given}/${baseName(file.path)}` : given);
}

function rename(
  { session: { workspace } }: Run,
  { id, path, revision }: WorkspaceFile,
  to: string,
): FileChange {
  workspace.rename(id, to);
  // A move can put other code or data where a script of the user's looks for it, just as a write can.
  markUntrusted(workspace, id);
  return {
    id,
    path: to,
    movedFrom: path,
    hash: revision.hash,
    before: revision.hash,
    revision: revision.number,
  };
}

/** The project's files are stored apart from the conversation's, so a file that crosses over becomes a new one. */
async function copyAndDelete(
  { session, services }: Run,
  { id }: WorkspaceFile,
  to: string,
): Promise<FileChange[]> {
  const { workspace } = session;
  const content = await workspace.read(id);
  return services.store.atomically(async () => {
    const { change } = await workspace.write(to, content, { author: 'agent' });
    return [change, workspace.delete(id)];
  });
}

export const deleteFile = defineTool({
  name: 'delete_file',
  group: 'write',
  description: 'Delete a file. The user can restore it.',
  input: { path: z.string() },
  activity: ({ path }) => `Deleting ${path ?? 'a file'}`,
  async run({ path }, run) {
    const { workspace } = run.session;
    const file = await requireFile(run, path);
    await obtainOriginal(workspace, file.path, run.signal);
    const change = workspace.delete(file.id);
    return { title: `Deleted ${change.path}`, output: `Deleted ${change.path}.`, changes: [change] };
  },
});
