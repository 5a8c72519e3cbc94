import { parseMarkdown } from '$lib/markdown/parse';
import { plainText } from '$lib/markdown/words';
import { inlineFormula } from '$lib/markdown/write-math';
import { escaped, type Setting } from './escapes';
import type { Loss } from './losses';
import { groupsOf, isBlank, plain, textOf, type Emphasis, type Piece } from './model';
import { aroundCore, takeMarks, withMarks } from './thread-marks';

/** Turns what the pieces refer to into addresses and labels. */
export interface Targets {
  /** Undefined for a link that Markdown cannot keep. */
  link(link: string): string | undefined;
  picture(number: number): string;
  note(mark: string): string;
  losses: Set<Loss>;
}

/** Outermost first. */
const SIGNS = { strike: '~~', bold: '**', italic: '*' } satisfies Record<keyof Emphasis, string>;
const EMPHASES = Object.keys(SIGNS) as (keyof Emphasis)[];
const WORD = /[\p{L}\p{N}]/u;

const lookOf = (piece: Piece): string =>
  [piece.kind, piece.link, ...EMPHASES.map((name) => !!piece[name])].join();

/** Joins the runs that Word split for no visible reason, and removes the white space at the ends of lines. */
function tidied(pieces: Piece[], setting: Setting, targets: Targets): Piece[] {
  const result: Piece[] = [];
  // Code in a cell has no way to write a backslash before a pipe.
  const hasNoCode = setting === 'cell' && textOf(pieces).includes('\\|');
  const trimEnd = (dropsBreaks: boolean): void => {
    for (let last; (last = result.at(-1)) && (dropsBreaks || last.kind !== 'break'); result.pop())
      if (!isBlank(last)) return void (last.text = last.text.trimEnd());
  };
  for (const each of pieces) {
    const asText =
      each.kind === 'break' ? setting === 'heading' : isBlank(each) || (hasNoCode && each.kind === 'code');
    const piece = {
      ...each,
      link: each.link && targets.link(each.link),
      ...(asText && { kind: 'text' as const }),
    };
    if (piece.kind === 'break') trimEnd(false);
    else piece.text = piece.text.replace(/[\t-\r\u2028\u2029]/g, ' ');
    // A comma only keeps the raised numbers of two notes apart.
    if (piece.kind === 'note' && result.at(-1)?.text === ',' && result.at(-2)?.kind === 'note') result.pop();
    const last = result.at(-1);
    if (!last || (last.kind === 'break' && piece.kind !== 'break')) piece.text = piece.text.trimStart();
    if (!piece.text && piece.kind !== 'picture') continue;
    const joins = last && /^(text|code)$/.test(piece.kind) && lookOf(last) === lookOf(piece);
    if (joins && !(last.opens ?? last.closes ?? piece.opens ?? piece.closes)) last.text += piece.text;
    else result.push(piece);
  }
  trimEnd(true);
  return result;
}

/** Markdown's signs fail between punctuation and a letter, as in `**Note:**text`. This ends all emphasis at a word. */
function fromWordToWord(pieces: Piece[]): Piece[] {
  const tokens = pieces.flatMap((piece) => {
    if (piece.kind !== 'text') return { ...piece };
    const texts = piece.text.match(/[\p{L}\p{N}\p{M}]+|\s+|[^\p{L}\p{N}\p{M}\s]+/gu) ?? [];
    const [first, last] = [
      texts.findIndex((text) => text.trim()),
      texts.findLastIndex((text) => text.trim()),
    ];
    return texts.map((text, index) => ({
      ...piece,
      text,
      opens: index === first ? piece.opens : undefined,
      closes: index === last ? [...(piece.opens ?? []), ...(piece.closes ?? [])] : undefined,
    }));
  });
  const isWord = ({ kind, text }: Piece): boolean => kind === 'text' && WORD.test(text);
  for (const name of EMPHASES)
    for (const group of groupsOf(tokens, (token) => token[name])) {
      const [first, last] = [group.findIndex(isWord), group.findLastIndex(isWord)];
      for (const [index, token] of group.entries()) if (index < first || index > last) token[name] = false;
    }
  return tokens;
}

function codeSpan(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, space] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + space + code + space + fence;
}

function formula({ text }: Piece, next: Piece | undefined, setting: Setting): string {
  // Code, a picture or another formula counts as a word.
  const after = !next || next.kind === 'note' ? '' : /^(text|break)$/.test(next.kind) ? next.text : 'x';
  return inlineFormula(text, after, setting === 'cell');
}

function write(pieces: Piece[], setting: Setting, targets: Targets): string {
  const texts = escaped(pieces, setting);
  const written = pieces.map((piece, index) => {
    let markdown = texts[index] ?? '';
    if (piece.kind === 'note') markdown = `[^${targets.note(piece.text)}]`;
    else if (piece.kind.endsWith('math')) markdown = formula(piece, pieces[index + 1], setting);
    else if (piece.kind === 'code' && setting === 'cell') markdown = markdown.replaceAll('|', '\\|');
    else if (piece.kind === 'picture')
      markdown = `![${escaped([{ ...plain(piece.text), link: '#' }], 'cell').join('')}](${targets.picture(piece.picture ?? 0)})`;
    return { ...piece, text: withMarks(markdown, piece) };
  });
  const emphasised = (group: Piece[], [name, ...inner]: (keyof Emphasis)[]): string =>
    groupsOf(group, (piece) => (name ? piece[name] : piece.kind === 'code'))
      .map((part) => {
        if (!name) return part[0].kind === 'code' ? aroundCore(textOf(part), codeSpan) : textOf(part);
        const text = emphasised(part, inner);
        return part[0][name] ? aroundCore(text, (core) => SIGNS[name] + core + SIGNS[name]) : text;
      })
      .join('');
  return groupsOf(written, ({ link }) => link)
    .map((group) => {
      const [text, { link }] = [emphasised(group, EMPHASES), group[0]];
      return link ? aroundCore(text, (core) => (core === link ? `<${link}>` : `[${core}](${link})`)) : text;
    })
    .join('');
}

/** Whether the parser takes every sign of emphasis as one, so that none shows. */
function parsesCleanly(markdown: string, pieces: Piece[]): boolean {
  const count = (text: string): number => text.match(/[*~]/g)?.length ?? 0;
  const [block] = parseMarkdown(`x ${takeMarks(markdown).text.replaceAll('\n', ' ')}`);
  const own = textOf(pieces.filter(({ kind }) => kind !== 'note' && kind !== 'picture'));
  return block?.kind === 'paragraph' && count(plainText(block.children)) === count(own);
}

/** Writes the pieces of a paragraph, a heading or a cell as Markdown that shows their text and nothing else. */
export function writePieces(untidy: Piece[], setting: Setting, targets: Targets): string {
  const pieces = tidied(untidy, setting, targets);
  let markdown = write(pieces, setting, targets);
  if (pieces.some((piece) => EMPHASES.some((name) => piece[name])) && !parsesCleanly(markdown, pieces)) {
    const tokens = fromWordToWord(pieces);
    const weaker = EMPHASES.toReversed();
    while (!parsesCleanly((markdown = write(tokens, setting, targets)), pieces) && weaker[0]) {
      const name = weaker.shift() as keyof Emphasis;
      for (const token of tokens) token[name] = false;
      targets.losses.add('emphasis');
    }
  }
  return markdown.replaceAll('\n', setting === 'cell' ? '<br>' : '\\\n');
}
