import { LIMITS } from './limits';

export interface TextChunk {
  /** `input` is a line that the user typed. */
  kind: 'stdout' | 'stderr' | 'input';
  text: string;
}

interface FigureChunk {
  kind: 'figure';
  path: string;
  /** In Base64. */
  png: string;
}

export type Chunk = TextChunk | FigureChunk;

/** The most recent output of a run. */
export interface Output {
  chunks: Chunk[];
  /** Earlier chunks were dropped to stay within the limits. */
  truncated: boolean;
}

export const NO_OUTPUT: Output = { chunks: [], truncated: false };

export function appendOutput(output: Output, added: Output): Output {
  const chunks = added.truncated ? [] : [...output.chunks];
  for (const chunk of added.chunks) {
    const last = chunks.at(-1);
    if (chunk.kind === 'figure') chunks.push(chunk);
    else if (last?.kind !== chunk.kind) chunks.push({ ...chunk, text: continueText('', chunk.text) });
    else chunks[chunks.length - 1] = { ...chunk, text: continueText(last.text, chunk.text) };
  }
  return keepTail({ chunks, truncated: output.truncated || added.truncated });
}

/** A carriage return starts its line again, which is how progress bars redraw. */
function continueText(text: string, added: string): string {
  if (!added.includes('\r') && !text.endsWith('\r')) return text + added;
  const lineStart = text.lastIndexOf('\n') + 1;
  const lines = (text.slice(lineStart) + added).split('\n').map((line, index, all) => {
    const shown = line.split('\r').findLast((part) => part !== '') ?? '';
    // A return at the very end takes effect only when more text follows.
    return index === all.length - 1 && line.endsWith('\r') ? `${shown}\r` : shown;
  });
  return text.slice(0, lineStart) + lines.join('\n');
}

export function keepTail(output: Output): Output {
  const room = { characters: LIMITS.outputCharacters, lines: LIMITS.outputLines, figures: LIMITS.figures };
  const kept: Chunk[] = [];
  for (const chunk of output.chunks.toReversed()) {
    if (chunk.kind === 'figure') {
      if (room.figures-- > 0) kept.push(chunk);
      continue;
    }
    const lines = chunk.text.slice(-room.characters).split('\n');
    const text = lines.slice(-room.lines - 1).join('\n');
    kept.push(text.length === chunk.text.length ? chunk : { ...chunk, text });
    room.characters -= text.length;
    room.lines -= lines.length - 1;
    if (room.characters <= 0 || room.lines <= 0 || kept.length >= LIMITS.outputChunks) {
      const truncated = output.truncated || text !== chunk.text || kept.length < output.chunks.length;
      return { chunks: kept.reverse(), truncated };
    }
  }
  return { chunks: kept.reverse(), truncated: output.truncated || room.figures < 0 };
}
