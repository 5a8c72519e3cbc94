/** Stores what a merge could not apply as a proposal, and reads it back. */
import { splitLines, usesCrlf } from '$lib/base/text';
import { isEditable, type Revision, type RevisionAuthor, type WorkspaceFile } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import { edited, editsOf, growthOf, type Edit } from '../merging/edits';
import { mergeLineEnds, normalised, withLineEnds, type LineEnds } from '../merging/line-ends';
import { diffLines, isProse, startMerge, type Merge } from '../merging/merge';
import type { Volume } from './volume';

/** Limits on the search for who wrote a clashing text: changes of author to look back over, and clashes to look up. */
const MAX_TURNS = 8;
const MAX_CLASHES = 20;

/** Stores edits of the text that the file `kept` as a proposal. Proposing the same text again replaces the first one. */
export async function addProposal(
  volume: { table: Volume['table']; putBlob(content: string): Promise<string> },
  kept: string,
  edits: Edit[],
  about: Pick<Proposal, 'file' | 'author' | 'source' | 'rivals'>,
): Promise<void> {
  const lineEnds = { crlf: usesCrlf(kept), final: kept === '' || kept.endsWith('\n') };
  const [base, hash] = await Promise.all([
    volume.putBlob(kept),
    volume.putBlob(withLineEnds(edited(normalised(kept), edits), lineEnds)),
  ]);
  const { proposals } = volume.table;
  const proposal: Proposal = {
    id: `${about.file}.${hash}`,
    ...about,
    time: Math.max(Date.now(), (proposals.value.at(-1)?.time ?? 0) + 1),
    hash,
    base,
    places: edits.map(({ from, to, text }) => [from, to, text.length]),
  };
  proposals.put(proposal);
}

/** A proposal as edits of the normalised text that the file kept when it was made. */
export async function readProposal(
  { table, store: { blobs } }: Volume,
  file: WorkspaceFile,
  proposal: Proposal,
  present: string,
): Promise<{ kept: string; edits: Edit[]; lineEnds: LineEnds }> {
  const [base, offered] = await Promise.all([blobs.text(proposal.base), blobs.text(proposal.hash)]);
  const lineEnds = mergeLineEnds(base, present, offered);
  // A proposal with a revision's id comes from `mergeConcurrentRevisions`, and holds only that revision and its base.
  // The canvas text that it clashed with is in the next revision that came from a canvas.
  const revisions = table.index.value.revisions.get(file.id) ?? [];
  const concurrent = revisions.findIndex(({ id }) => id === proposal.id);
  const next =
    concurrent < 0
      ? undefined
      : revisions.slice(concurrent + 1).find((each) => each.canvas && isEditable(each));
  if (next) {
    const kept = await blobs.text(next.hash);
    const finish = await startMerge(base, kept, offered, isProse(file));
    return { kept: normalised(kept), edits: finish().changes, lineEnds };
  }
  const kept = normalised(base);
  return { kept, edits: await proposedEdits(proposal, kept, normalised(offered)), lineEnds };
}

/** The proposal's edits. If its stored places are missing or do not fit, they come from a line diff. */
async function proposedEdits({ places = [] }: Proposal, kept: string, offered: string): Promise<Edit[]> {
  let shift = 0;
  const edits = places.map(([from, to, length]) => {
    const edit = { from, to, text: offered.slice(from + shift, from + shift + length) };
    shift += growthOf(edit);
    return edit;
  });
  if (edited(kept, edits) === offered) return edits;
  const lines = splitLines(kept);
  return editsOf(lines, await diffLines(lines, splitLines(offered)));
}

/** The revisions that came after a content, up to and with `last`. All of them if none has that content. */
export function revisionsSince(
  revisions: Revision[],
  hash: string | undefined,
  last = revisions.at(-1),
): Revision[] {
  const upTo = revisions.slice(0, revisions.findIndex(({ id }) => id === last?.id) + 1);
  return upTo.slice(upTo.findLastIndex((revision) => revision.hash === hash) + 1);
}

/** Who wrote the text that a merge's clashes are with, between the writer's `base` and the revision `last`. */
export async function rivalsOf(
  { table, store }: Volume,
  last: Revision,
  base: string | undefined,
  { text, clashes }: Merge,
): Promise<RevisionAuthor[]> {
  const since = revisionsSince(table.index.value.revisions.get(last.file) ?? [], base, last);
  const turns = since.filter(({ author }, at) => author !== since[at + 1]?.author);
  const authorsOf = (revisions: Revision[]): RevisionAuthor[] => [
    ...new Set(revisions.map(({ author }) => author)),
  ];
  if (turns.length < 2 || turns.length > MAX_TURNS || !turns.every(isEditable)) return authorsOf(turns);

  const hashes = [base ?? '', ...turns.map(({ hash }) => hash)];
  const texts = await Promise.all(hashes.map((hash) => store.blobs.text(hash).then(normalised, () => '')));
  const kept = normalised(text);
  return authorsOf(
    clashes.slice(0, MAX_CLASHES).flatMap(({ from, to }) => {
      const counts = texts.map((each) => each.split(kept.slice(from, to) || '\0').length);
      // A deletion leaves nothing to look for, and any of them may have made it.
      return turns.findLast((_, at) => (counts[at + 1] ?? 0) > (counts[at] ?? 0)) ?? turns;
    }),
  );
}
