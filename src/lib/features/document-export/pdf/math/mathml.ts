/** Turns the MathML that KaTeX writes into the elements of template/math.typ. It throws for anything else. */
import { element, group, printable, type Content, type Element } from '../content';
import { unsupported, withClass, type Tag } from './markup';
import { ACCENTS, ACCENTS_BELOW, colourOf, DELIMITERS, emsOf, SPACES, SPANS } from './values';

/** TeX's four sizes, by Typst's names. */
export type Size = 'display' | 'inline' | 'script' | 'sscript';

const FUNCTION_APPLICATION = '\u2061';
const ONE_CHARACTER = /^.$/u;
const NEGATION = '\u0338';
/** Takes no room, but is spaced like a letter. */
const NOTHING = element('nothing');

const smaller = (size: Size): Size => (size === 'display' || size === 'inline' ? 'script' : 'sscript');
const classed = (name: string, content: Content): Element => element('class', [content], { name });
const space = (width: number): Element => element('space', [], { width });
const isFence = (tag?: Tag): boolean =>
  tag?.attributes.fence === 'true' && !tag.attributes.minsize && !tag.attributes.lspace;

function characters(written: string, variant?: string): Content {
  const text = written.endsWith(NEGATION) ? written.normalize('NFC') : written;
  if (text.endsWith(NEGATION))
    return element('strike', [characters(text.slice(0, -1), variant)], { name: 'updiagonalstrike' });
  const content = ONE_CHARACTER.test(text) ? element('symbol', [printable(text)]) : printable(text);
  return variant ? element('variant', [content], { variant }) : content;
}

function delimiterOf({ text }: Tag): Content {
  return text ? characters(DELIMITERS.get(text) ?? text) : NOTHING;
}

/** One item for each of the tags, but a function's name takes the mark that follows it. */
export function itemsOf(tags: Tag[], size: Size): Content[] {
  return tags.flatMap((tag, index) => {
    if (tag.text === FUNCTION_APPLICATION) return [];
    const content = convert(tag, size);
    return tags[index + 1]?.text === FUNCTION_APPLICATION ? element('operator', [content]) : content;
  });
}

function rowOf(tags: Tag[], size: Size): Content {
  const [first, last] = [tags[0], tags.length > 1 ? tags.at(-1) : undefined];
  if (!isFence(first) && !isFence(last)) return tags.length > 0 ? group(itemsOf(tags, size)) : NOTHING;
  // Typst would stretch any bracket at either end, so an end without a fence is closed off.
  const fence = (name: string, tag?: Tag): Content =>
    tag && isFence(tag) ? classed(name, delimiterOf(tag)) : NOTHING;
  const inside = tags.slice(isFence(first) ? 1 : 0, isFence(last) ? -1 : undefined);
  return element('fenced', [fence('opening', first), ...itemsOf(inside, size), fence('closing', last)]);
}

function identifierOf(tag: Tag, size: Size): Content {
  const { text, attributes, children } = tag;
  if (children.length > 0) return rowOf(children, size);
  const isLetter = /^\p{L}\p{M}*$/u.test(text);
  const shown = text === '∣' || text === '∥' ? (DELIMITERS.get(text) ?? text) : text;
  const content = characters(shown, attributes.mathvariant ?? (isLetter ? 'italic' : undefined));
  return isLetter ? content : classed('normal', content);
}

function operatorOf(tag: Tag, size: Size): Content {
  const { text, attributes, children } = tag;
  const { fence, lspace, rspace, minsize, maxsize, stretchy, mathvariant } = attributes;
  if (maxsize) return element('big', [delimiterOf(tag)], { size: emsOf(maxsize) });
  if (minsize) return element('long-arrow', [characters(text)]);
  if (fence === 'true') return element('middle', [delimiterOf(tag)]);
  if (stretchy === 'false' && /^[∣∥]$/.test(text)) return classed('normal', delimiterOf(tag));
  const content = children.length > 0 ? rowOf(children, size) : characters(text, mathvariant);
  // A class would hold for each letter of a word such as "mod".
  if (emsOf(lspace) > 0)
    return ONE_CHARACTER.test(text)
      ? classed('binary', content)
      : group([space(emsOf(lspace)), content, space(emsOf(rspace))]);
  if (rspace) return classed(emsOf(rspace) > 0 ? 'punctuation' : 'normal', content);
  // The class of any other single character is known to Typst.
  return children.length > 0 || /^[\p{L}\p{N}⊥]/u.test(text) ? classed('relation', content) : content;
}

function textOf({ text, attributes, children }: Tag, size: Size): Content {
  if (children.length > 0) return rowOf(children, size);
  const eighteenths = SPACES.get(text);
  if (eighteenths) return space(eighteenths / 18);
  return element('words', [printable(text)], { variant: attributes.mathvariant ?? 'normal' });
}

/** `places` names where each child after the base goes. */
function attachmentsOf({ children: [base, ...rest] }: Tag, places: string[], size: Size): Content {
  const parts = [base ? convert(base, size) : NOTHING, ...rest.map((tag) => convert(tag, smaller(size)))];
  return element('attach', parts, { places });
}

function overOrUnderOf(tag: Tag, side: 'over' | 'under', size: Size): Content {
  const [base, mark] = tag.children;
  const span = mark?.attributes.stretchy === 'true' && SPANS.get(mark.text);
  if (base && span) return element('span', [convert(base, size)], { name: side + span });
  if (!base || !mark || !(tag.attributes.accent ?? tag.attributes.accentunder))
    return attachmentsOf(tag, [side === 'over' ? 't' : 'b'], size);
  const accent =
    (side === 'over' ? ACCENTS : ACCENTS_BELOW).get(mark.text) ?? unsupported(`the accent ${mark.text}`);
  return element('accent', [convert(base, size)], { accent });
}

function styledOf({ attributes, children }: Tag, outer: Size): Content {
  const { scriptlevel, displaystyle, mathcolor, mathsize, style } = attributes;
  const level =
    displaystyle === 'true' ? 'display' : (['inline', 'script', 'sscript'] as const)[Number(scriptlevel)];
  let content = children.length > 0 ? rowOf(children, level ?? outer) : '';
  if (level) content = element('size', [content], { size: level });
  if (mathcolor) content = element('colour', [content], { colour: colourOf(mathcolor) });
  if (mathsize) content = element('scaled', [content], { scale: emsOf(mathsize) });
  // KaTeX's only style is the shadow of \pmb.
  return style ? element('variant', [content], { variant: 'heavy' }) : content;
}

function paddedOf({ attributes, children }: Tag, size: Size): Content {
  const { width, lspace, voffset, mathbackground, style } = attributes;
  const content = rowOf(children, size);
  if (mathbackground) {
    const border = /solid (\S+)/.exec(style ?? '')?.[1];
    const look = { fill: colourOf(mathbackground), colour: border ? colourOf(border) : null };
    return element('boxed', [content], { size, sides: border ? ['rest'] : [], ...look });
  }
  const raised = emsOf(voffset) ? element('raised', [content], { size, by: emsOf(voffset) }) : content;
  if (!width) return raised;
  if (width.startsWith('+')) return group([space(emsOf(lspace)), raised, space(emsOf(lspace))]);
  return element('overlap', [raised], { size, before: -parseFloat(lspace ?? '0') });
}

function enclosedOf({ attributes: { notation = '' }, children }: Tag, size: Size): Content {
  let content = rowOf(children, size);
  const sides: string[] = [];
  for (const name of notation.split(' ')) {
    if (name.endsWith('strike')) content = element('strike', [content], { name });
    else if (name === 'box') sides.push('rest');
    else if (['top', 'bottom', 'left', 'right'].includes(name)) sides.push(name);
    else unsupported(`the notation ${name}`);
  }
  return sides.length > 0 ? element('boxed', [content], { size, sides, fill: null, colour: null }) : content;
}

/** The cells of each row, without those that KaTeX adds for an equation's number. */
function cellsOf({ children }: Tag): Tag[][] {
  const isContent = (cell: Tag): boolean => !withClass('mtr-glue')(cell) && !withClass('mml-eqn-num')(cell);
  return children.map((row) => row.children.filter(isContent));
}

export function matrixOf(tag: Tag, size: Size): Element {
  const rows = cellsOf(tag);
  const columns = Math.max(1, ...rows.map((row) => row.length));
  /** MathML repeats the last value of a list. */
  const values = (name: string, count: number, otherwise: string): string[] => {
    const listed = tag.attributes[name]?.trim().split(/\s+/).filter(Boolean) ?? [];
    return Array.from({ length: count }, (_, index) => listed[index] ?? listed.at(-1) ?? otherwise);
  };
  const lines = (name: string, count: number): number[] =>
    values(name, count - 1, 'none').flatMap((line, index) => (line === 'none' ? [] : index + 1));
  const cells = rows.flatMap((row) =>
    Array.from({ length: columns }, (_, index) => group(itemsOf(row[index]?.children ?? [], size))),
  );
  return element('matrix', cells, {
    align: values('columnalign', columns, 'center'),
    gaps: values('columnspacing', columns - 1, '0em').map(emsOf),
    rowGap: emsOf(tag.attributes.rowspacing),
    vline: lines('columnlines', columns),
    hline: lines('rowlines', rows.length),
  });
}

function convert(tag: Tag, size: Size): Content {
  const { name, attributes, children } = tag;
  switch (name) {
    case 'mrow':
      return rowOf(children, size);
    case 'mi':
      return identifierOf(tag, size);
    case 'mn':
      return characters(tag.text, attributes.mathvariant);
    case 'mo':
      return operatorOf(tag, size);
    case 'mtext':
      return textOf(tag, size);
    case 'mspace': {
      if (attributes.linebreak) return element('break');
      const [width, height] = [emsOf(attributes.width), emsOf(attributes.height)];
      const { mathbackground: colour } = attributes;
      return colour && width > 0
        ? element('bar', [], { width, height, colour: colourOf(colour) })
        : space(width);
    }
    case 'msub':
      return attachmentsOf(tag, ['br'], size);
    case 'msup':
      return attachmentsOf(tag, ['tr'], size);
    case 'msubsup':
      return attachmentsOf(tag, ['br', 'tr'], size);
    case 'munderover':
      return attachmentsOf(tag, ['b', 't'], size);
    case 'mover':
      return overOrUnderOf(tag, 'over', size);
    case 'munder':
      return overOrUnderOf(tag, 'under', size);
    case 'mfrac': {
      const parts = children.map((part) => convert(part, size === 'display' ? 'inline' : smaller(size)));
      return element(
        attributes.linethickness && !emsOf(attributes.linethickness) ? 'stack' : 'fraction',
        parts,
      );
    }
    case 'msqrt':
      return element('root', [rowOf(children, size)]);
    case 'mroot':
      return element('root', itemsOf(children, size));
    case 'mtable':
      return children.length > 0 ? matrixOf(tag, size) : NOTHING;
    case 'mstyle':
      return styledOf(tag, size);
    case 'mpadded':
      return paddedOf(tag, size);
    case 'mphantom':
      return element('phantom', [rowOf(children, size)]);
    case 'menclose':
      return enclosedOf(tag, size);
    default:
      return unsupported(`the element ${name}`);
  }
}
