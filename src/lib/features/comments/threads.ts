/** Reads and adds a file's threads by offsets in its text, whether or not the file is open in an editor. */
import { withHandle } from '$lib/base/pool';
import { withLf } from '$lib/base/text';
import { isEditable } from '$lib/domain/files';
import { revisionText } from '$lib/store/revision-text';
import type { Workspace } from '$lib/workspace/files/workspace';
import { isProse } from '$lib/workspace/merging/merge';
import { CanvasAnchors } from './anchoring/canvas-anchors';
import { describe } from './anchoring/anchor';
import type { Range } from './anchoring/context';
import { findUnchanged } from './anchoring/locate';
import { replay } from './anchoring/replay';
import { Comments, type NewMessage, type Thread } from './comments';

/** `from` and `to` are absent if the thread's text is gone. */
export type LocatedThread = Thread & Partial<Range>;

const QUOTE_LENGTH = 300;
const REPLAYED_REVISIONS = 20;

/** A file's threads in the order of the text, with their offsets in `text`. Those whose text is gone come last. */
export async function threadsIn(workspace: Workspace, file: string, text: string): Promise<LocatedThread[]> {
  const comments = Comments.of(workspace, file);
  if (comments.on(file).length === 0 || !canComment(workspace, file)) return comments.on(file);
  await adoptThreads(workspace, file);
  return withAnchors(workspace, file, (anchors) =>
    locateThreads(comments, file, anchors).map(({ from, to, ...thread }) => ({
      ...thread,
      ...(from !== undefined && to !== undefined && carryOver({ from, to }, anchors.text, text)),
    })),
  );
}

/**
 * Starts a thread at offsets in the file's text, and returns its id. Further messages are replies. Pass as `text` the
 * text that the offsets were found in, if the file may have changed since.
 */
export function addThread(
  workspace: Workspace,
  file: string,
  { from, to, text, resolved }: Range & { text?: string; resolved?: boolean },
  ...[first, ...replies]: [NewMessage, ...NewMessage[]]
): Promise<string> {
  const comments = Comments.of(workspace, file);
  return withAnchors(workspace, file, (anchors, content) => {
    const range = carryOver({ from, to }, text ?? content, anchors.text);
    if (!range || range.from >= range.to) throw new Error('The text to comment on is not in the file.');
    const id = comments.start(file, quoteOf(anchors.text, range), anchors.place(range), first);
    const thread = (): Thread => comments.on(file).find((each) => each.id === id) as Thread;
    for (const reply of replies) comments.reply(thread(), reply);
    if (resolved) comments.setResolved(thread(), true);
    return id;
  });
}

/** Finds a file's threads in its canvas, and stores the new places of those whose text or surroundings have changed. */
export function locateThreads(comments: Comments, file: string, anchors: CanvasAnchors): LocatedThread[] {
  const located = comments.on(file).map((thread) => ({ thread, range: anchors.find(thread.places) }));
  comments.move(
    located.flatMap(({ thread, range }) => {
      const place = thread.places[0] && anchors.renew(thread.places[0], range);
      return place ? { thread, place } : [];
    }),
  );
  const order = ({ from = anchors.text.length }: LocatedThread): number => from;
  return located.map(({ thread, range }) => ({ ...thread, ...range })).sort((a, b) => order(a) - order(b));
}

/**
 * Places the open threads that came from another canvas, as in a branch, and whose text has been reworded since they
 * were last found.
 */
export async function adoptThreads(workspace: Workspace, file: string): Promise<void> {
  const comments = Comments.of(workspace, file);
  await withHandle(workspace.openCanvas(file), async (canvas) => {
    const now = (): CanvasAnchors => new CanvasAnchors(workspace.volumeOf(file).id, canvas);
    const before = now();
    const strays = comments
      .on(file)
      .filter(
        ({ resolved, places }) => !resolved && places[0] && !before.owns(places[0]) && !before.find(places),
      );
    if (strays.length === 0) return;
    const present = withLf(before.text);
    const texts = [...(await recentTexts(workspace, file)), present];
    const ranges = await replay(
      strays.map(({ places }) => places),
      texts,
      isProse(workspace.volumeOf(file).file(file)),
    );
    const anchors = now();
    comments.move(
      strays.flatMap((thread, at) => {
        const range = ranges[at] && carryOver(ranges[at], present, anchors.text);
        return range ? { thread, place: anchors.place(range) } : [];
      }),
    );
  });
}

/** If just one of these threads lost its text on the lines of a range of `text`, moves it to that range and returns it. */
export function reattachThread(
  workspace: Workspace,
  threads: LocatedThread[],
  { file, text, ...quoted }: Range & { file: string; text: string },
): Promise<LocatedThread | undefined> {
  return withAnchors(workspace, file, (anchors) => {
    const range = carryOver(quoted, text, anchors.text);
    if (!range) return undefined;
    const [thread, other] = threads.filter(
      ({ from, places: [place] }) => from === undefined && place && anchors.stoodAt(place, range),
    );
    if (!thread || other) return undefined;
    Comments.of(workspace, file).move([{ thread, place: anchors.place(range) }]);
    return thread;
  });
}

/** Oldest first. It leaves out any that sync has yet to bring. */
async function recentTexts(workspace: Workspace, file: string): Promise<string[]> {
  const { store, table } = workspace.volumeOf(file);
  const revisions = workspace.revisions(file).filter(isEditable).slice(-REPLAYED_REVISIONS);
  const read = await Promise.allSettled(
    revisions.map((revision) => revisionText(store.blobs, table, revision)),
  );
  return read.flatMap((text) => (text.status === 'fulfilled' ? withLf(text.value) : []));
}

export function canComment(workspace: Workspace, file: string): boolean {
  const revision = workspace.get(file)?.revision;
  return !!revision && isEditable(revision);
}

/** The thread's text as it reads now, or as it was commented on if it is gone. */
export function presentQuote({ from, to, quote }: LocatedThread, text: string): string {
  return from === undefined || to === undefined ? quote : quoteOf(text, { from, to });
}

/** Counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function quoteOf(text: string, { from, to }: Range): string {
  if (to - from <= QUOTE_LENGTH) return text.slice(from, to).toWellFormed();
  // It is cut between words, since a redaction would not recognise half of a key.
  return `${text
    .slice(from, from + QUOTE_LENGTH)
    .replace(/\s*[\w-]*$/, '')
    .toWellFormed()}…`;
}

function withAnchors<T>(
  workspace: Workspace,
  file: string,
  job: (anchors: CanvasAnchors, content: string) => T,
): Promise<T> {
  return withHandle(workspace.openCanvas(file), (canvas) =>
    job(new CanvasAnchors(workspace.volumeOf(file).id, canvas), canvas.content),
  );
}

/** The same passage in another version of a text. Mostly the two differ in their line ends, if at all. */
function carryOver(range: Range, source: string, target: string): Range | undefined {
  if (source === target) return range;
  const [from, to] = [range.from, range.to].map((at) => withLf(source.slice(0, at)).length) as [
    number,
    number,
  ];
  const [old, now] = [withLf(source), withLf(target)];
  const found = old === now ? { from, to } : findUnchanged(now, describe(old, { from, to }));
  const inTarget = (offset: number): number => {
    for (let at = target.indexOf('\r\n'); at >= 0 && at < offset; at = target.indexOf('\r\n', at + 2))
      offset++;
    return offset;
  };
  return found && { from: inTarget(found.from), to: inTarget(found.to) };
}
