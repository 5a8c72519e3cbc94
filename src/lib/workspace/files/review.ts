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
  await store.showAsSaving(store.atomically(finish));
  await releaseBlobs(volume, spent);
}
