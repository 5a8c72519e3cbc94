import type { ConversationEvent } from '$lib/domain/events';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/store/file-table';
import { mergeText } from './merge';
import type { Workspace } from './workspace';

/** What a file was before someone other than the user last wrote to it. An agent's edits in one turn count as one. */
export function beforeLastWrite(
  revisions: Revision[],
  path: readonly ConversationEvent[],
): Revision | undefined {
  const last = revisions.at(-1);
  if (!last || last.author === 'user') return undefined;
  const asked = path.findLast(({ kind, time }) => kind === 'user' && time <= last.time)?.time ?? Infinity;
  const inTurn = ({ author, time }: Revision): boolean =>
    last.author === 'agent' && author === 'agent' && time >= asked;
  const earlier = revisions.slice(0, -1);
  return earlier.findLast((revision) => !inTurn(revision)) ?? earlier[0];
}

/** Brings back a revision's content as a new revision. */
export async function restore(workspace: Workspace, file: WorkspaceFile, { hash }: Revision): Promise<void> {
  await workspace.write(file.path, await workspace.volume.store.blobs.get(hash), { author: 'user' });
}

/** The last that is not the user's own. It makes a script ask before it uses the network. */
export function lastForeign(revisions: Revision[]): Revision | undefined {
  return revisions.findLast(({ author }) => author !== 'user' && author !== 'folder');
}

/** A file's present text, and what taking a proposal would make of it. */
export interface Review {
  proposal: Proposal;
  present: string;
  proposed: string;
}

/** The two texts differ only where the proposal collided, whatever was typed elsewhere since. */
export async function review(workspace: Workspace, proposal: Proposal): Promise<Review> {
  const { blobs } = workspace.volume.store;
  const [base, offered, present] = await Promise.all([
    blobs.text(proposal.base),
    blobs.text(proposal.hash),
    workspace.readText(proposal.file),
  ]);
  const { text, alternative } = await mergeText(base, present, offered);
  return { proposal, present, proposed: alternative ?? text };
}

/** Ends a review with the text that the user chose. A newer proposal stays for a review of its own. */
export async function settle(
  workspace: Workspace,
  { proposal, present }: Review,
  chosen: string,
): Promise<void> {
  const volume = workspace.volumeOf(proposal.file);
  const { path } = workspace.get(proposal.file) as WorkspaceFile;
  if (chosen !== present)
    await workspace.write(path, chosen, { author: proposal.author, base: await volume.putBlob(present) });
  volume.table.proposals.delete(proposal.id);
}
