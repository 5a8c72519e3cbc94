import { splitLines } from '$lib/base/text';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import { edited } from '../merging/edits';
import { normalised, withLineEnds, type LineEnds } from '../merging/line-ends';
import { diffLines, isProse } from '../merging/merge';
import { placesNow, type Choice, type Place } from '../merging/places';
import { free } from '../revisions/free';
import { readOffer } from '../revisions/offers';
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

/** A file's present text, and what can be made of a proposal. */
export interface Review {
  proposal: Proposal;
  present: string;
  /** The text if theirs is used everywhere. */
  proposed: string;
  /** `present` with LF after every line, and the places in it where there is a choice. */
  text: string;
  places: Place[];
  lineEnds: LineEnds;
}

/** Whatever was written since the offer is part of every choice. */
export async function review(workspace: Workspace, proposal: Proposal): Promise<Review> {
  const file = workspace.get(proposal.file) as WorkspaceFile;
  const present = await workspace.readText(file.id);
  const { kept, edits, lineEnds } = await readOffer(workspace.volumeOf(file.id), file, proposal, present);
  const text = normalised(present);
  const places = placesNow(kept, edits, await diffLines(splitLines(kept), splitLines(text)), isProse(file));
  const found = { proposal, present, text, places, lineEnds };
  return { ...found, proposed: chosenText(found, () => 'theirs') };
}

/** The file's text with a choice made for each place, by its index. */
export function chosenText(
  { present, text, places, lineEnds }: Omit<Review, 'proposed'>,
  choiceAt: (index: number) => Choice,
): string {
  const result = edited(
    text,
    places.map((place, index) => ({ ...place, text: place[choiceAt(index)] })),
  );
  return result === text ? present : withLineEnds(result, lineEnds);
}

/** Ends a review with the text that the user chose. A newer proposal stays for a review of its own. */
export async function settle(
  workspace: Workspace,
  { proposal, present }: Review,
  chosen: string,
): Promise<void> {
  const volume = workspace.volumeOf(proposal.file);
  const { path } = workspace.get(proposal.file) as WorkspaceFile;
  const { author, source } = proposal;
  const { store, table } = volume;
  const spent = [proposal.hash, proposal.base];
  const finish = async (): Promise<void> => {
    if (chosen !== present) {
      const base = await volume.putBlob(present);
      spent.push(base);
      await workspace.write(path, chosen, { author, source, base });
    }
    // What came during the review can clash with the choice, which is then offered anew.
    if (table.proposals.get(proposal.id)?.base === proposal.base) table.proposals.delete(proposal.id);
  };
  await store.awaiting(store.atomically(finish));
  await free(volume, spent);
}
