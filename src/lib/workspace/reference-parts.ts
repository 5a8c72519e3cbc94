/**
 * Reads a reference's text back into the tables and marks that were written into it for the model. It is not parsed as
 * Markdown, since most of it is a file's own text, in which `*`, `#` or `<b>` mean themselves.
 */
import type { Reference } from '$lib/domain/conversation/events';
import { fileKindOf } from '$lib/domain/file-kinds';

export type MarkedText = (string | { mark: Mark; children: MarkedText })[];
type Mark = 'sup' | 'sub' | 'u' | 'mark' | 'del' | 'strong';

export type ReferencePart =
  { kind: 'text'; text: MarkedText } | { kind: 'table'; header?: MarkedText[]; rows: MarkedText[][] };

const ROWS = /((?:^\| .*(?:\n|$))+)/m;
const RULE = /^\|( --- \|)+$/;
const MARKS = /\\([~<[])|<(su[pb]|u|mark)>(.+?)<\/\2>|(~~|\*\*)(?=\S)(.+?)(?<=\S)\4/g;

export function partsOf({
  path,
  text = '',
  selection,
}: Pick<Reference, 'path' | 'text' | 'selection'>): ReferencePart[] {
  const kind = fileKindOf({ path });
  const hasMarks = kind?.extracted || kind?.id === 'markdown';
  // Lines come from a file's source.
  if (selection.lines || !(hasMarks || kind?.table)) return [{ kind: 'text', text: [text] }];
  const hasBold = selection.page !== undefined;
  const read = (source: string): MarkedText => (hasMarks ? readMarks(source, hasBold) : [source]);

  return text.split(ROWS).flatMap((piece, index): ReferencePart[] => {
    if (index % 2 === 0) return piece.trim() ? [{ kind: 'text', text: read(piece.trim()) }] : [];
    const lines = piece.trimEnd().split('\n');
    const rows = lines.map((line) => cellsOf(line).map(read));
    return [
      RULE.test(lines[1] ?? '')
        ? { kind: 'table', header: rows[0], rows: rows.slice(2) }
        : { kind: 'table', rows },
    ];
  });
}

/** The last row of a selection that was cut has no closing bar. */
function cellsOf(line: string): string[] {
  return line
    .replace(/^\|| \|$/g, '')
    .split(/ \|(?= )/)
    .map((cell) =>
      cell
        .trim()
        .replaceAll('\\|', '|')
        .replace(/(?<!\\)<br>/g, '\n'),
    );
}

function readMarks(source: string, hasBold: boolean): MarkedText {
  const nodes: MarkedText = [];
  let end = 0;
  for (const match of source.matchAll(MARKS)) {
    const [whole, escaped, tag, tagged, signs, signed] = match;
    if (signs === '**' && !hasBold) continue;
    const mark = (tag as Mark | undefined) ?? (signs === '~~' ? 'del' : 'strong');
    nodes.push(
      source.slice(end, match.index),
      escaped ?? { mark, children: readMarks(tagged ?? signed ?? '', hasBold) },
    );
    end = match.index + whole.length;
  }
  return [...nodes, source.slice(end)].filter(Boolean);
}
