/** Turns the ways in which editors and sites write headings, code and tables into plain HTML. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { findLanguage } from '$lib/domain/file-kinds';
import { webAddress } from '$lib/markdown/addresses';
import { attribute, element, elementsIn, removeAll, replace, styleOf } from './elements';
import { restoreScript } from './formulas';

const NOT_CONTENT =
  /^(?:script|style|noscript|template|iframe|object|svg|video|audio|select|textarea|button|base)$/;
/** Word's comments and tracked deletions, a page's labels, and text that it keeps for screen readers. */
const ASIDES =
  /\b(?:MsoCommentReference|msocomanchor|msoDel|sr-only|visually-hidden|mw-editsection|code-label)\b/;
const LANGUAGE = /(?:^| )(?:language|lang|highlight-source|highlight-text)-([\w+#-]+)/;
/** Merged cells are filled up with empty ones, unless a table would gain more than this many. */
const MAX_FILLED_CELLS = 20_000;

function isHidden(node: Element): boolean {
  if (node.tagName === 'button') return !node.children.some((child) => /^(?:img|p|h\d)$/.test(nameOf(child)));
  return (
    NOT_CONTENT.test(node.tagName) ||
    ASIDES.test(attribute(node, 'className')) ||
    (node.tagName === 'input' && node.properties.type !== 'checkbox') ||
    node.properties.hidden === true ||
    styleOf(node, 'display') === 'none' ||
    styleOf(node, 'visibility') === 'hidden' ||
    styleOf(node, 'mso-hide') === 'all' ||
    styleOf(node, 'mso-element').startsWith('comment')
  );
}

function nameOf(node: Element['children'][number]): string {
  return node.type === 'element' ? node.tagName : '';
}

function restoreBlock(node: Element): void {
  const classes = attribute(node, 'className');
  if (node.properties.role === 'heading') {
    node.tagName = `h${Math.min(6, Math.max(1, Number(node.properties.ariaLevel) || 2))}`;
  } else if (classes.startsWith('MsoTitle')) node.tagName = 'h1';
  else if (/^Mso(?:Intense)?Quote/.test(classes))
    replace(node, element('blockquote', [element('p', node.children)]));
  else if (/^(?:dl|dt|dd)$/.test(node.tagName)) node.tagName = 'div';
  else if (node.tagName === 'menu') node.tagName = 'ul';
}

/** Easel's exported pages name the language only in a label above the code, which is no part of the text. */
export function keepCodeLabel(parent: Element): void {
  let label = '';
  for (const child of parent.children) {
    if (child.type !== 'element') continue;
    if (label && child.tagName === 'pre') child.properties.dataLanguage ??= findLanguage(label)?.id ?? label;
    label = attribute(child, 'className') === 'code-label' ? toString(child).trim() : '';
  }
}

/** Sites name the language on the code, on its block or on a box around that. */
function restoreLanguage(parent: Element): void {
  for (const block of parent.children) {
    if (block.type !== 'element' || block.tagName !== 'pre') continue;
    const classes = [...elementsIn(block).slice(0, 1), block, parent].map((each) =>
      attribute(each, 'className'),
    );
    const language =
      LANGUAGE.exec(classes.join(' '))?.[1] ?? /^[\w+#-]+$/.exec(attribute(block, 'dataLanguage'))?.[0];
    block.children = [
      element('code', block.children, language ? { className: [`language-${language}`] } : {}),
    ];
  }
}

/** Only an address on the web means anything outside its page. Google wraps those in a redirect. */
function cleanLink(node: Element): void {
  const href = webAddress(attribute(node, 'href').trim());
  const wrapped = href?.startsWith('https://www.google.com/url?') && new URL(href).searchParams.get('q');
  const words = toString(node).trim();
  const isAnchor = /^[¶#§]$/.test(words) && attribute(node, 'href').includes('#');
  if (isAnchor) replace(node, element('span', []));
  else if (href)
    node.properties = { href: (wrapped && webAddress(wrapped)) || attribute(node, 'href').trim() };
  else node.tagName = 'span';
}

function partsOf(parent: Element, name: RegExp): Element[] {
  return parent.children.flatMap((child) => {
    if (child.type !== 'element') return [];
    if (/^t(?:head|body|foot)$/.test(child.tagName)) return partsOf(child, name);
    return name.test(child.tagName) ? child : [];
  });
}

/** Many sites centre their headers by style, which says nothing about the column. */
function alignmentOf(cell: Element, isHeader: boolean): string | undefined {
  const named = attribute(cell, 'align') || /^align-(\w+)$/.exec(attribute(cell, 'className'))?.[1];
  const align = named ?? (isHeader ? '' : styleOf(cell, 'text-align'));
  return /center|right/.exec(align)?.[0];
}

/** A table that only lays a page out, or holds one cell, gives way to its content. In any other, the first row is the header. */
function restoreTable(table: Element): void {
  const rows = partsOf(table, /^tr$/).map((row) => partsOf(row, /^t[dh]$/));
  const captions = partsOf(table, /^caption$/).map(({ children }) => element('div', children));
  const cells = rows.flat();
  const isLayout =
    cells.length <= 1 ||
    table.properties.role === 'presentation' ||
    elementsIn(table).some(({ tagName }) => tagName === 'table');
  if (isLayout)
    return replace(
      table,
      element('div', [...captions, ...cells.map((cell) => element('div', cell.children))]),
    );
  const span = (value: unknown): number => Math.max(1, Number(value) || 1);
  const filled = cells.reduce(
    (sum, { properties }) => sum + span(properties.colSpan) * span(properties.rowSpan) - 1,
    0,
  );
  const cellOf = (cell: Element, tagName: string): Element =>
    element(tagName, cell.children, {
      style: cell.properties.style,
      align: alignmentOf(cell, tagName === 'th'),
      ...(filled <= MAX_FILLED_CELLS && {
        colSpan: span(cell.properties.colSpan),
        rowSpan: span(cell.properties.rowSpan),
      }),
    });
  const plain = rows
    .filter((row) => row.length > 0)
    .map((row, index) =>
      element(
        'tr',
        row.map((cell) => cellOf(cell, index === 0 ? 'th' : 'td')),
      ),
    );
  replace(table, element('div', [...captions, element('table', plain)]));
}

export function dropHidden(body: Element): void {
  removeAll(body, isHidden);
}

export function restoreStructure(body: Element): void {
  for (const node of [body, ...elementsIn(body)]) {
    if (node.tagName === 'a') cleanLink(node);
    restoreBlock(node);
    restoreLanguage(node);
    restoreScript(node);
  }
  // From the outside in, so that a table around another is seen as layout.
  for (const node of elementsIn(body)) if (node.tagName === 'table') restoreTable(node);
}
