import Anser, { type AnserJsonEntry } from 'anser';
import type { TextChunk } from '$lib/sandbox/output';
import { findSourceLocations } from '$lib/workspace/scripts/output-text';

export interface Piece {
  text: string;
  style?: string;
  /** The line of a workspace file that the text names. */
  place?: { file: string; line: number };
}

/** Gives the id of the file that output names by this path. */
export type FindFile = (path: string) => string | undefined;

/** Escapes that set no colour, such as those for a window's title or the cursor, and the bell. */
// eslint-disable-next-line no-control-regex
const OTHER_ESCAPES = /\x1b(?:\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\[[0-?]*[ -/]*[@-ln-~]|[()].|[78=>cM])|\x07/g;

/** Text that changes colour more often than this is shown plain, as drawing it would stall the page. */
const MAX_PIECES = 4000;

const DECORATIONS: Record<string, string> = {
  bold: 'font-weight: 700',
  dim: 'opacity: 0.75',
  italic: 'font-style: italic',
  underline: 'text-decoration: underline',
  strikethrough: 'text-decoration: line-through',
};

/** Git writes its advice to standard error, also when a command has succeeded. */
const HINT = /(^hint: .*)/m;

/** Lines are linked in every stream, as test runners print their failures to stdout. */
export function piecesOf(chunk: TextChunk, findFile: FindFile): Piece[] {
  const text = chunk.text.replace(OTHER_ESCAPES, '');
  if (!text.includes('\x1b')) {
    const parts = chunk.kind === 'stderr' ? text.split(HINT) : [text];
    if (parts.length > MAX_PIECES) return [{ text }];
    return parts.flatMap((part, at) =>
      at % 2 === 0 ? linkPlaces(part, findFile) : { text: part, style: 'color: var(--color-muted)' },
    );
  }
  const entries = Anser.ansiToJson(text, { remove_empty: true });
  if (entries.length > MAX_PIECES) return [{ text: Anser.ansiToText(text) }];
  return entries.flatMap((entry) =>
    linkPlaces(entry.content, findFile).map((piece) => ({ ...piece, style: styleOf(entry) })),
  );
}

function linkPlaces(text: string, findFile: FindFile): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { path, line, start, end } of findSourceLocations(text)) {
    const file = findFile(path);
    if (!file) continue;
    pieces.push({ text: text.slice(done, start) }, { text: text.slice(start, end), place: { file, line } });
    done = end;
  }
  return [...pieces, { text: text.slice(done) }];
}

/** A colour keeps its hue and takes its lightness from the theme, so that it stays readable in both. */
function styleOf({ fg, bg, decorations }: AnserJsonEntry): string | undefined {
  const rules = [
    fg &&
      `color: light-dark(oklch(from rgb(${fg}) min(l, 0.48) c h), oklch(from rgb(${fg}) max(l, 0.78) c h))`,
    bg && `background: rgba(${bg}, 0.2)`,
    ...decorations.map((name) => DECORATIONS[name]),
  ];
  return rules.filter(Boolean).join('; ') || undefined;
}
