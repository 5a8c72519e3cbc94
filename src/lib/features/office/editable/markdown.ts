import { writePieces, type Targets } from './inline';
import { isBlank, type Part } from './model';
import { withMarks } from './thread-marks';

type Item = Extract<Part, { kind: 'item' }>;

const RULERS = { center: ':-:', right: '--:' };

/** Indents every line but the first. */
export const hanging = (markdown: string, width: number): string =>
  markdown.replace(/\n(?=[^\n])/g, `\n${' '.repeat(width)}`);

function writePart(part: Exclude<Part, Item>, targets: Targets): string {
  switch (part.kind) {
    case 'paragraph': {
      const [first, ...rest] = part.pieces.filter((piece) => !isBlank(piece));
      if (first?.kind !== 'display-math' || rest.length > 0)
        return writePieces(part.pieces, 'paragraph', targets);
      return `$$\n${withMarks(first.text.trim(), first)}\n$$`;
    }
    case 'heading':
      return `${'#'.repeat(part.level)} ${writePieces(part.pieces, 'heading', targets)}`;
    case 'code': {
      const code = part.pieces
        .map((piece) => withMarks(piece.text, piece))
        .join('')
        .trimEnd();
      const longest = (
        part.pieces
          .map(({ text }) => text)
          .join('')
          .match(/`+/g) ?? []
      ).reduce((most, { length }) => Math.max(most, length), 2);
      const fence = '`'.repeat(longest + 1);
      return `${fence}${part.language ?? ''}\n${code}\n${fence}`;
    }
    case 'table': {
      const rows = part.rows.map((row) => row.map((cell) => writePieces(cell, 'cell', targets)));
      const rulers =
        rows[0]?.map((_, column) => (part.align[column] ? RULERS[part.align[column]] : '---')) ?? [];
      return rows
        .toSpliced(1, 0, rulers)
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n');
    }
    case 'quote':
      return writeParts(part.parts, targets)
        .split('\n')
        .map((line) => (line ? `> ${line}` : '>'))
        .join('\n');
    case 'rule':
      return '---';
  }
}

export function writeParts(parts: Part[], targets: Targets, inItem = false): string {
  let markdown = '';
  let previous: Part | undefined;
  let delimiter = '.';
  for (const part of parts) {
    let [text, isTight] = ['', false];
    if (part.kind === 'item') {
      const { number } = part;
      const before = previous?.kind === 'item' ? previous : undefined;
      const goesOn =
        !!before && (number === undefined ? before.number === undefined : before.number === number - 1);
      // Only another delimiter tells Markdown that a numbered list begins again.
      if (!goesOn) delimiter = before?.number !== undefined && delimiter === '.' ? ')' : '.';
      const marker = number === undefined ? '- ' : `${number}${delimiter} `;
      const content = writeParts(part.parts, targets, true);
      if (content || number !== undefined) text = (marker + hanging(content, marker.length)).trimEnd();
      // A list that is empty or does not begin at 1 cannot interrupt a paragraph.
      isTight = goesOn || (inItem && previous?.kind === 'paragraph' && !!content && (number ?? 1) === 1);
    } else text = writePart(part, targets);
    if (!text || text === '>') continue;
    markdown += (markdown && (isTight ? '\n' : '\n\n')) + text;
    previous = part;
  }
  return markdown;
}
