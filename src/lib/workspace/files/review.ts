import { splitLines } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import { edited } from '../merging/edits';
import { normalised, withLineEnds, type LineEnds } from '../merging/line-ends';
import { diffLines, isProse } from '../merging/merge';
import { placesNow, type Choice, type Place } from '../merging/places';
import { releaseBlobs } from '../revisions/release-blobs';
import { readProposal } from '../revisions/store-proposals';
import type { Workspace } from './workspace';

/** A proposal compared with the file's present text, so that the user can choose between them at each place. */
export interface Review {
  proposal: Proposal;
  present: string;
  /** The text that results if the proposal is chosen at every place. */
  proposed: string;
  /** `present` with LF after every line. The offsets in `places` refer to this text. */
  text: string;
  places: Place[];
  lineEnds: LineEnds;
}

/** Prepares the user's choices. Text that was written after the proposal is kept in all of them. */
export async function startReview(workspace: Workspace, proposal: Proposal): Promise<Review> {
  const file = workspace.get(proposal.file) as WorkspaceFile;
  const present = await workspace.readText(file.id);
  const { kept, edits, lineEnds } = await readProposal(workspace.volumeOf(file.id), file, proposal, present);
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
export async function finishReview(
  workspace: Workspace,
  { proposal, present }: Review,
  chosen: string,
): Promise<void> {
  const volume = workspace.volumeOf(proposal.file);
  const { path } = workspace.get(proposal.file) as WorkspaceFile;
  const { author, source } = proposal;
  const { store, table } = volume;
  const usedBlobs = [proposal.hash, proposal.base];
  const finish = async (): Promise<void> => {
    if (chosen !== present) {
      const base = await volume.putBlob(present);
      usedBlobs.push(base);
      await workspace.write(path, chosen, { author, source, base, marked: false });
    }
    // An edit made during the review can clash with the choice. The write then made a new proposal, which must stay.
    if (table.proposals.get(proposal.id)?.base === proposal.base) table.proposals.delete(proposal.id);
  };
  await store.showAsSaving(store.atomically(finish));
  await releaseBlobs(volume, usedBlobs);
}
