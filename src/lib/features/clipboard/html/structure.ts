/** Turns the ways in which editors and sites write headings, formulas, code and tables into plain HTML. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { webAddress } from '$lib/markdown/addresses';
import { attribute, element, elementsIn, removeAll, replace, styleOf, text } from './elements';

const NOT_CONTENT =
  /^(?:script|style|noscript|template|iframe|object|svg|video|audio|select|textarea|button|base)$/;
/** Word's comments and tracked deletions, a page's labels, and text that it keeps for screen readers. */
const ASIDES =
  /\b(?:MsoCommentReference|msocomanchor|msoDel|sr-only|visually-hidden|mw-editsection|code-label)\b/;
const LANGUAGE = /(?:^| )(?:language|lang|highlight-source|highlight-text)-([\w+#-]+)/;
const FORMULA_SOURCE = /^(\$\$?)([^]+)\1$/;
/** Merged cells are filled up with empty ones, unless a table would gain more than this many. */
const MAX_FILLED_CELLS = 20_000;
const SCRIPTS = {
  sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ',
  sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ',
};
const SCRIPT_SOURCES = '0123456789+-−=()n';

function isHidden(node: Element): boolean {
  if (node.tagName === 'button') return !node.children.some((child) => /^(?:img|p|h\d)$/.test(nameOf(child)));
  return (
    NOT_CONTENT.test(node.tagName) ||
    ASIDES.test(attribute(node, 'className')) ||
    (node.tagName === 'input' && node.properties.type !== 'checkbox') ||
    node.properties.hidden === true ||
    styleOf(node, 'display') === 'none' ||
    styleOf(node, 'mso-element').startsWith('comment')
  );
}

function nameOf(node: Element['children'][number]): string {
  return node.type === 'element' ? node.tagName : '';
}

/** KaTeX, Wikipedia and MathML keep a formula's TeX beside its drawing. */
function restoreFormula(node: Element): void {
  const classes = attribute(node, 'className');
  // Easel's replies and exported pages copy a formula as its source.
  const [, fence, copied] =
    (/^(?:formula|copied)$/.test(classes) && FORMULA_SOURCE.exec(toString(node))) || [];
  if (copied)
    return replace(node, element('data', [text(copied.replace(/\s+/g, ' '))], { dataFormula: fence }));
  if (node.tagName !== 'math' && !/(?:^| )(?:katex|katex-display|mwe-math-element)(?: |$)/.test(classes))
    return;
  const inside = [node, ...elementsIn(node)];
  const source = inside.find(
    (each) => each.tagName === 'annotation' && /tex/i.test(attribute(each, 'encoding')),
  );
  const display = inside.some((each) => each.tagName === 'math' && attribute(each, 'display') === 'block');
  const tex = source && toString(source).replace(/\s+/g, ' ').trim();
  if (tex) replace(node, element('data', [text(tex)], { dataFormula: display ? '$$' : '$' }));
  else if (node.tagName === 'math') node.tagName = 'span';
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

/** Markdown has no raised or lowered text, but 10² must not become 102. */
function restoreScript(node: Element): void {
  const align = styleOf(node, 'vertical-align');
  const isRaised = node.tagName === 'sup' || align === 'super';
  if (!isRaised && node.tagName !== 'sub' && align !== 'sub') return;
  if (elementsIn(node).some(({ tagName }) => /^(?:a|data|img)$/.test(tagName))) return;
  const written = toString(node).trim();
  const letters = [...written].map((each) => SCRIPTS[isRaised ? 'sup' : 'sub'][SCRIPT_SOURCES.indexOf(each)]);
  if (written && letters.every(Boolean)) replace(node, element('span', [text(letters.join(''))]));
  else if (isRaised && /^(?!st$|nd$|rd$|th$|er?$)[a-z\d+−.-]+$/.test(written))
    replace(node, element('span', [text(written.length > 1 ? `^(${written})` : `^${written}`)]));
}

function partsOf(parent: Element, name: RegExp): Element[] {
  return parent.children.flatMap((child) => {
    if (child.type !== 'element') return [];
    if (/^t(?:head|body|foot)$/.test(child.tagName)) return partsOf(child, name);
    return name.test(child.tagName) ? child : [];
  });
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
  const cellOf = ({ children, properties }: Element, tagName: string): Element =>
    element(tagName, children, {
      style: properties.style,
      align: properties.align === 'left' ? undefined : properties.align,
      ...(filled <= MAX_FILLED_CELLS && {
        colSpan: span(properties.colSpan),
        rowSpan: span(properties.rowSpan),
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
  for (const node of elementsIn(body)) restoreFormula(node);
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
