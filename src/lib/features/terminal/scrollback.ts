import { LIMITS } from '$lib/sandbox/limits';
import type { Chunk, Output } from '$lib/sandbox/output';
import type { ConsoleState } from '$lib/workspace/scripts/consoles';

/** One command, with all that it showed. */
export interface Block extends Pick<ConsoleState, 'output' | 'end' | 'changes' | 'notes'> {
  id: number;
  /** The shell's folder when it began, as an absolute path. */
  cwd: string;
  /** Undefined once the screen has been cleared. */
  code?: string;
  /** The shell ended with this command. */
  exited?: boolean;
}

const MOST_BLOCKS = 200;
/** What `clear` and `reset` write. */
// eslint-disable-next-line no-control-regex
const CLEAR_SCREEN = /\x1b\[[23]J|\x1bc/;

/** Adds a block or replaces its earlier version. The oldest go once all together pass the limits of one run's output. */
export function withBlock(blocks: Block[], block: Block): Block[] {
  const rest = afterClear(block.output);
  if (rest) return [{ ...block, code: undefined, output: rest }];
  const earlier = blocks.filter(({ id }) => id !== block.id).slice(1 - MOST_BLOCKS);
  const room = { characters: LIMITS.outputCharacters, lines: LIMITS.outputLines, figures: LIMITS.figures };
  const fits = ({ code = '', output }: Block): boolean => {
    for (const chunk of [{ kind: 'input', text: code } satisfies Chunk, ...output.chunks]) {
      if (chunk.kind === 'figure') room.figures--;
      else {
        room.characters -= chunk.text.length;
        room.lines -= chunk.text.split('\n').length;
      }
    }
    return Object.values(room).every((left) => left >= 0);
  };
  fits(block);
  return [...earlier.slice(earlier.findLastIndex((each) => !fits(each)) + 1), block];
}

/** What follows the last clearing of the screen, if there is one. */
function afterClear({ chunks }: Output): Output | undefined {
  const at = chunks.findLastIndex((chunk) => chunk.kind !== 'figure' && CLEAR_SCREEN.test(chunk.text));
  const chunk = chunks[at];
  if (!chunk || chunk.kind === 'figure') return undefined;
  const text = chunk.text.split(CLEAR_SCREEN).at(-1) ?? '';
  return { chunks: [{ ...chunk, text }, ...chunks.slice(at + 1)], truncated: false };
}

/** The output that has come since `seen`, which is an earlier state of it. */
export function outputSince({ chunks, truncated }: Output, seen: Output): Output {
  // The start of the output has moved, and what was seen can no longer be found in it.
  if (truncated) return { chunks, truncated };
  const [last, ...added] = chunks.slice(Math.max(0, seen.chunks.length - 1));
  const known = seen.chunks.at(-1);
  if (!last || !known) return { chunks, truncated };
  const isText = last.kind !== 'figure' && known.kind !== 'figure';
  return {
    chunks: isText ? [{ ...last, text: last.text.slice(known.text.length) }, ...added] : added,
    truncated,
  };
}
