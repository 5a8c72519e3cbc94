/** Turns a document into all that Typst needs to set it. It runs on the page, so it works in short steps. */
import { nextTask } from '$lib/base/async';
import { Highlighter, type Span } from '$lib/markdown/highlight';
import type { Block, CodeBlock } from '$lib/markdown/nodes';
import { childNodesOf } from '$lib/markdown/words';
import type { PreparedDocument } from '../document';
import { languageOf } from '../language';
import { paperFor } from '../paper';
import { withCaptions } from './captions';
import type { Job } from './compile';
import { group, printable, walk, type Content } from './content';
import type { Context } from './context';
import { CLUSTER, FontSet, type FetchFamily } from './font-set';
import { Footnotes } from './footnotes';

/** In points. */
const PAPER = { a4: { width: 595.28, height: 841.89 }, letter: { width: 612, height: 792 } };
const MARGIN = 72;
const FONT_SIZE = 10.5;
/** A picture leaves this much of a page for the heading above it. */
const HEADING_ROOM = 90;
const STEP_MS = 20;

type Pause = () => Promise<void>;

/** Returns a function that lets the browser work, if it has been kept waiting. */
function pauses(signal: AbortSignal): Pause {
  let since = performance.now();
  return async () => {
    signal.throwIfAborted();
    if (performance.now() - since < STEP_MS) return;
    await nextTask();
    since = performance.now();
  };
}

function blocksIn(blocks: Block[]): Block[] {
  return blocks.flatMap((block) =>
    'blocks' in block || block.kind === 'list' ? [block, ...blocksIn(childNodesOf(block) as Block[])] : block,
  );
}

async function highlight(blocks: Block[], pause: Pause): Promise<Map<CodeBlock, Span[]>> {
  const highlighted = new Map<CodeBlock, Span[]>();
  for (const block of blocks) {
    if (block.kind !== 'code') continue;
    const highlighter = await Highlighter.load(block.language);
    if (!highlighter) continue;
    const steps = highlighter.parse(block.code);
    while (!steps.next().done) await pause();
    highlighted.set(block, highlighter.spans(0, block.code.length));
  }
  return highlighted;
}

/** Every character that may be shown, but those of ASCII, which every font has. */
function clustersIn(root: Content, found = new Set<string>()): Set<string> {
  walk(root, (content) => {
    if (typeof content !== 'string') {
      if (content.fallback) clustersIn(content.fallback.content, found);
    } else if (/[^ -~]/.test(content)) for (const cluster of content.match(CLUSTER) ?? []) found.add(cluster);
  });
  return found;
}

export async function compose(
  document: PreparedDocument,
  fetchFamily: FetchFamily,
  signal: AbortSignal,
): Promise<{ job: Job; notes: string[] }> {
  const fonts = await FontSet.load(fetchFamily);
  const pause = pauses(signal);
  const { language } = new Intl.Locale(languageOf(document)).maximize();
  const paper = PAPER[paperFor(document.locale)];
  const frame = {
    width: paper.width - 2 * MARGIN,
    height: paper.height - 2 * MARGIN - HEADING_ROOM,
    fontSize: FONT_SIZE,
    depth: 0,
  };
  const blocks = blocksIn(document.blocks);
  const footnotes = new Footnotes(
    blocks.filter((block) => block.kind === 'footnote'),
    frame,
  );
  let equations = 0;
  const context: Context = {
    document,
    fonts,
    highlighted: await highlight(blocks, pause),
    headings: new Map(blocks.filter(({ kind }) => kind === 'heading').map((block, index) => [block, index])),
    footnote: (number) => footnotes.mention(number, context),
    nextEquationNumber: () => ++equations,
    files: new Map(),
    picturePaths: new Map(),
    notes: new Set(),
  };

  const body: Content[] = [];
  for (const block of withCaptions(document.blocks, frame, context)) {
    body.push(block);
    await pause();
  }
  const content = group([...body, ...footnotes.remaining(context)]);
  await fonts.cover(clustersIn(content));

  const settings = {
    title: printable(document.title),
    language: language.length <= 3 ? language : 'en',
    paper,
    margin: MARGIN,
    size: FONT_SIZE,
    fonts: fonts.names,
  };
  return { job: { settings, content, fonts: fonts.files, files: context.files }, notes: [...context.notes] };
}
