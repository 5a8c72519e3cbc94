/** Keeps apart what a page keeps apart only by its styles, so that 12 beside 34 does not become 1234. */
import type { Element, ElementContent } from 'hast';
import { toString } from 'hast-util-to-string';
import { attribute, element, elementsIn, isBlank, removeAll, replace, styleOf, text } from './elements';

const INLINE_TAGS =
  /^(?:a|abbr|b|bdi|button|cite|code|del|em|font|i|ins|kbd|label|mark|output|s|small|span|strong|time|u)$|-/;
const BLOCK = /^(?:block|flex|grid|flow-root|list-item|table(?!-cell)|-webkit-box)/;
const BOX = /^(?:inline-|table-cell)/;
/** A narrower gap, in pixels, only trims the look of a word. */
const MIN_GAP = 3;

const isElement = (node: ElementContent): node is Element => node.type === 'element';

/** Which part of a table the element plays, by its role or its style. */
function tablePart(node: Element): string | undefined {
  const [role, display] = [attribute(node, 'role'), styleOf(node, 'display')];
  if (/^(?:table|t[rdh]|t(?:head|body|foot))$/.test(node.tagName)) return undefined;
  if (/^(?:table|grid|treegrid)$/.test(role) || /^(?:inline-)?table$/.test(display)) return 'table';
  if (role === 'row' || display === 'table-row') return 'tr';
  return /^(?:(?:grid)?cell|(?:column|row)header)$/.test(role) || display === 'table-cell' ? 'td' : undefined;
}

/** The outermost parts of one kind. It is undefined if anything else in the parent has content. */
function partsIn(parent: Element, part: string): Element[] | undefined {
  const found = parent.children.map((child) => {
    if (!isElement(child)) return isBlank(child) ? [] : undefined;
    if (tablePart(child) === part) return [child];
    return child.tagName === 'img' || tablePart(child) ? undefined : partsIn(child, part);
  });
  return found.every((parts) => parts !== undefined) ? found.flat() : undefined;
}

function restoreTable(table: Element): void {
  const rows = partsIn(table, 'tr')?.map((row) => partsIn(row, 'td'));
  if (!rows?.length || !rows.every((cells) => cells !== undefined)) return;
  const cellOf = ({ children, properties: { style, ariaColSpan, ariaRowSpan } }: Element): Element =>
    element('td', children, { style, colSpan: ariaColSpan, rowSpan: ariaRowSpan });
  const plain = rows.map((cells) => element('tr', cells.map(cellOf)));
  replace(table, element('table', plain));
}

function hasGap(node: Element, side: 'left' | 'right'): boolean {
  return ['margin', 'padding'].some((property) => {
    const [top, right = top, , left = right] = styleOf(node, property).split(/\s+/);
    const [start, end = start] = styleOf(node, `${property}-inline`).split(/\s+/);
    const length =
      styleOf(node, `${property}-${side}`) ||
      styleOf(node, `${property}-inline-${side === 'left' ? 'start' : 'end'}`) ||
      (side === 'left' ? start || left : end || right) ||
      '';
    return parseFloat(length) * (length.endsWith('em') ? 16 : 1) >= MIN_GAP;
  });
}

function isSpaced(node: ElementContent | undefined, side: 'left' | 'right'): boolean {
  // Code and highlights are padded for their background.
  if (!node || !isElement(node) || /^(?:code|kbd|mark|su[bp])$/.test(node.tagName)) return false;
  return hasGap(node, side) || isSpaced(node.children.at(side === 'left' ? 0 : -1), side);
}

/** Whether the element is a box of its own within its line. */
function isBox(node: Element): boolean {
  return (
    BOX.test(styleOf(node, 'display')) ||
    /^(?:left|right)$/.test(styleOf(node, 'float')) ||
    /^(?:absolute|fixed)$/.test(styleOf(node, 'position')) ||
    node.tagName === 'button'
  );
}

/** Boxes also hold a large initial, or each letter of an animated word, so a box alone parts only words and numbers. */
function areApart(left: ElementContent, right: ElementContent): boolean {
  const [before, after] = [toString(left), toString(right)];
  if (!/[^\s([“‘]/.test(before.slice(-1)) || !/^[^\s.,;:!?)\]”’]/.test(after)) return false;
  const isWhole = (before.length > 1 && after.length > 1) || /\d\d/.test(before.slice(-1) + after.charAt(0));
  if (isWhole && [left, right].some((node) => isElement(node) && isBox(node))) return true;
  if (isElement(left) && styleOf(left, 'float') && before.length === 1) return false;
  return isSpaced(left, 'right') || isSpaced(right, 'left');
}

function separateChildren(parent: Element): void {
  const display = styleOf(parent, 'display');
  const hasItems = /flex|grid/.test(display);
  const isColumn = /flex/.test(display) && styleOf(parent, 'flex-direction').startsWith('column');
  const nodes = parent.children.filter((child) => child.type !== 'comment');
  parent.children = nodes.flatMap((child, index) => {
    const last = nodes[index - 1];
    if (isElement(child) && INLINE_TAGS.test(child.tagName)) {
      const isBlock = BLOCK.test(styleOf(child, 'display')) || tablePart(child) === 'tr';
      if (isColumn || (isBlock && !hasItems && !isBox(child))) return element('div', [child]);
    }
    if (!last || (!isElement(last) && !isElement(child))) return child;
    const isCell = isElement(child) && tablePart(child) === 'td';
    return hasItems || isCell || areApart(last, child) ? [text(' '), child] : child;
  });
}

/** The reading of a word, which a page shows above it, follows it in brackets. */
function restoreRuby(ruby: Element): void {
  removeAll(ruby, (node) => node.tagName === 'rp' || (node.tagName === 'rt' && !toString(node).trim()));
  for (const node of elementsIn(ruby))
    if (node.tagName === 'rt') replace(node, element('span', [text('('), ...node.children, text(')')]));
}

export function restoreLayout(parent: Element): void {
  // Code keeps its own spaces and lines.
  if (/^(?:pre|data)$/.test(parent.tagName)) return;
  if (parent.tagName === 'ruby') restoreRuby(parent);
  if (tablePart(parent) === 'table') restoreTable(parent);
  for (const child of parent.children) if (isElement(child)) restoreLayout(child);
  if (!/^(?:table|tr|t(?:head|body|foot)|[ou]l)$/.test(parent.tagName)) separateChildren(parent);
}

/** A copy from within one box leaves that box and its styles out, but the plain text still shows the gaps. */
export function restoreGaps(body: Element, plain: string): void {
  let at = 0;
  let isInStep = true;
  body.children = body.children.flatMap((child) => {
    if (!isInStep || child.type === 'comment') return child;
    const isApart = at > 0 && /\s/.test(plain.charAt(at));
    for (const word of toString(child).match(/\S+/g) ?? []) {
      while (/\s/.test(plain.charAt(at))) at++;
      isInStep &&= plain.startsWith(word, at);
      at += word.length;
    }
    return isInStep && isApart ? [text(' '), child] : child;
  });
}
