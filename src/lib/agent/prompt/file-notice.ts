import { structuredPatch } from 'diff';
import { groupBy } from '$lib/base/group-by';
import { canvasAt, filesAt, filesSeenAt } from '$lib/domain/conversation/folds';
import { isEditable, type FileState, type WorkspaceFile } from '$lib/domain/files';
import { nameAuthors } from '$lib/domain/proposals';
import type { Blobs } from '$lib/store/blobs';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { needsExtracting } from '$lib/workspace/files/readable';
import { revisionsSince } from '$lib/workspace/revisions/store-proposals';
import type { Notice } from '../feature';
import { maxResultLength } from '../result-length';
import type { Run } from '../run';
import { listOf } from '../shorten';

/** A longer text or diff is left for the model to read with a tool. */
const MAX_SHOWN_CHARACTERS = 6000;
const MAX_DIFF_LINES = 150;
const MAX_DESCRIBED_FILES = 30;

export function stateOf({ id, path, revision }: WorkspaceFile): FileState {
  return { id, path, hash: revision.hash };
}

/** A unified diff between two blobs, or undefined if it is too long to be worth showing. */
export async function shortDiff(blobs: Blobs, before: string, after: string): Promise<string | undefined> {
  // The older content may have been pruned.
  const [old, now] = await Promise.all([blobs.text(before).catch(() => undefined), blobs.text(after)]);
  if (old === undefined) return undefined;
  const patch = structuredPatch('', '', old, now, '', '', { context: 2, maxEditLength: MAX_DIFF_LINES });
  const diff = patch?.hunks
    .map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join('\n')}`)
    .join('\n');
  return diff !== undefined && diff.length <= MAX_SHOWN_CHARACTERS ? diff : undefined;
}

/** The files near a repository's root say most about it. */
function outermostFirst(paths: string[]): string[] {
  const byDepth = groupBy(paths, (path) => path.split('/').length);
  return [...byDepth].sort(([a], [b]) => a - b).flatMap(([, level]) => level);
}

/** Tells the model which canvas is open and what became of the files since it last heard. A summary makes it start afresh. */
export async function fileNotice(run: Run): Promise<Notice | undefined> {
  const { session, services, path, eventsInContext } = run;
  const { workspace } = session;
  await workspace.checkpoint();
  const { canvas } = session;
  const known = filesAt(path);
  const read = filesSeenAt(eventsInContext);
  const forgotten =
    eventsInContext.length < path.length &&
    !eventsInContext.some((event) => event.kind === 'context' && event.files);
  const canvasChanged = forgotten || canvas?.id !== canvasAt(path);
  const present = new Map(workspace.files.value.map((file) => [file.id, file]));
  const deleted = [...known.values()].filter(({ id }) => !present.has(id));
  const changed = [...present.values()].filter(({ id, path, revision }) => {
    return known.get(id)?.hash !== revision.hash || known.get(id)?.path !== path;
  });
  if (!canvasChanged && deleted.length + changed.length === 0) return undefined;

  const lines = deleted.map((file) => `${file.path} was deleted.`);
  const seen: FileState[] = [];
  const tree = workingTreeOf(workspace);
  const isFromBase = ({ id, revision }: WorkspaceFile): boolean =>
    !known.has(id) && revision.author === 'import' && workspace.volumeOf(id) === tree?.volume;
  const fromBase = changed.filter(isFromBase).map(({ path }) => path);
  const described = changed.filter((file) => !isFromBase(file));
  if (fromBase.length > 0) lines.push(`Files from the checkout: ${listOf(outermostFirst(fromBase))}.`);
  for (const file of described.slice(0, MAX_DESCRIBED_FILES)) {
    const before = known.get(file.id);
    const base = read.get(file.id)?.hash;
    const { hash, number, size } = file.revision;
    if (!before) lines.push(`New file: ${file.path} (${size} bytes).`);
    else if (before.path !== file.path) lines.push(`${before.path} was renamed to ${file.path}.`);
    if (!before || before.hash === hash) continue;
    const diff =
      base && isEditable(file.revision) && !needsExtracting(file)
        ? await shortDiff(services.store.blobs, base, hash)
        : undefined;
    const since = revisionsSince(workspace.revisions(file.id), before.hash ?? undefined);
    const who = `${nameAuthors([...new Set(since.map(({ author }) => author))])} edited`;
    lines.push(
      `${who} ${file.path} (now revision ${number})${diff ? `:\n${diff}` : '. Read it before you change it.'}`,
    );
    if (diff) seen.push(stateOf(file));
  }
  if (described.length > MAX_DESCRIBED_FILES)
    lines.push(`${described.length - MAX_DESCRIBED_FILES} more files are new or changed.`);

  if (forgotten && present.size > 0)
    lines.push(`Files: ${listOf(workspace.files.value.map(({ path }) => path))}.`);
  if (canvasChanged) lines.push(canvas ? `The canvas now shows ${canvas.path}.` : 'No canvas is open.');
  const unread =
    canvas && read.get(canvas.id)?.hash !== canvas.revision.hash && !seen.some(({ id }) => id === canvas.id);
  if (
    unread &&
    !needsExtracting(canvas) &&
    canvas.revision.size <= Math.min(MAX_SHOWN_CHARACTERS, maxResultLength(run) / 2)
  ) {
    const text = await services.store.blobs.text(canvas.revision.hash);
    lines.push(text ? `The text of ${canvas.path}:\n${text}` : `${canvas.path} is empty.`);
    seen.push(stateOf(canvas));
  }
  return {
    note: lines.join('\n'),
    files: [...changed.map(stateOf), ...deleted.map((file) => ({ ...file, hash: null }))],
    seen,
    ...(canvasChanged && { canvas: canvas?.id ?? null }),
  };
}
