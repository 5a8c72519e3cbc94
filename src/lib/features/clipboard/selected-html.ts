/** Copies a selection of rendered Markdown. The browser would write the theme's colours and fonts on every element. */
import { findLanguage } from '$lib/domain/file-kinds';
import { STYLES } from './markup';

const KEPT =
  /^(?:p|div|h[1-6]|[ou]l|li|blockquote|pre|code|table|t(?:head|body|r|h|d)|strong|em|del|su[bp]|u|mark|a|img|[bh]r)$/;
const KEPT_ATTRIBUTES = ['href', 'src', 'alt', 'start', 'width'];
/** Controls, and what is not shown. A link to a file or a footnote is a button, whose words stay. */
const LEFT_OUT = '[hidden], .code-label, .sr-only, svg, button:not(.file-link, .footnote-link)';
/** Their text stays on the line of its marker. */
const UNWRAPPED = 'li:not(:has(> p ~ p)) > p, .footnote > div, .footnote > div > :first-child';
/** A selection within one of these is a part of a line, and is pasted as such. */
const LINES = 'p, h1, h2, h3, h4, h5, h6, td, th';

/** Links a mention to its note, or a note back, with the names that pages made from Markdown use. */
function footnoteLink(button: Element): Element {
  const mention = button.getAttribute('data-mention');
  const link = document.createElement('a');
  link.setAttribute('href', mention ? `#fn-${mention}` : '#fnref');
  link.textContent = button.textContent.trim() + (mention ? '' : ' ');
  return link;
}

/** Adds the notes that the selection mentions and does not reach. Each reply numbers its notes from one, so `prefix` tells them apart. */
function addMentionedNotes(selected: Element, text: Element, prefix = ''): void {
  for (const mention of selected.querySelectorAll('[data-mention]')) {
    const selector = `[data-footnote="${mention.getAttribute('data-mention')}"]`;
    const note = selected.querySelector(selector) ? null : text.querySelector(selector);
    if (note) selected.append(note.cloneNode(true));
  }
  for (const name of ['data-mention', 'data-footnote'])
    for (const node of selected.querySelectorAll(`[${name}]`))
      node.setAttribute(name, prefix + node.getAttribute(name));
}

/** A selection that begins inside a task, a block of code or a numbered list has missed its checkbox, language or number. */
function addOpenings(selected: Element, start: Node): void {
  const kinds = '.markdown :is(.task, .code-block, ol)';
  const around: Element[] = [];
  for (let outer = elementOf(start)?.closest(kinds); outer; outer = outer.parentElement?.closest(kinds))
    around.unshift(outer);
  const copies = selected.querySelectorAll('.task, .code-block, ol');
  for (const [index, original] of around.entries()) {
    const copy = copies[index];
    const opening = ':scope > input, :scope > .code-label';
    if (original instanceof HTMLOListElement) {
      const skipped = [...original.children].findIndex((item) => item.contains(start));
      copy?.setAttribute('start', String(original.start + Math.max(0, skipped)));
    } else {
      copy?.querySelector(opening)?.remove();
      copy?.prepend(original.querySelector(opening)?.cloneNode(true) ?? '');
    }
  }
}

function cleaned(node: Node, inCode: boolean): Node[] {
  if (node instanceof Text) {
    const lines = inCode || !node.data.trim() ? [node.data] : node.data.split('\n');
    return lines.flatMap((line, index) => [
      ...(index > 0 ? [document.createElement('br')] : []),
      new Text(line),
    ]);
  }
  if (!(node instanceof Element) || node.matches(LEFT_OUT)) return [];
  if (node.matches('.footnote-link')) return [footnoteLink(node)];
  if (node instanceof HTMLInputElement) return [new Text(node.checked ? '☑ ' : '☐ ')];
  const name = node.localName === 'article' ? 'div' : node.localName;
  const children = [...node.childNodes].flatMap((child) => cleaned(child, inCode || name === 'pre'));
  if (node.matches(UNWRAPPED) || !(KEPT.test(name) || node.matches('.formula'))) return children;
  if (name === 'div' && children.length === 0) return [];
  const copy = document.createElement(name);
  for (const { name, value } of node.attributes)
    if (KEPT_ATTRIBUTES.includes(name) || value === 'rtl') copy.setAttribute(name, value);
  if (name in STYLES) copy.setAttribute('style', STYLES[name as keyof typeof STYLES]);
  // Pasting into a canvas goes by what follows.
  const align = ['center', 'right'].find((side) => node.matches(`.align-${side}`));
  if (align) copy.setAttribute('align', align);
  if (node.matches('.formula')) copy.className = 'formula';
  if (node.matches('.footnote')) copy.id = `fn-${node.getAttribute('data-footnote')}`;
  const label =
    name === 'pre' && node.parentElement?.querySelector(':scope > .code-label > span')?.textContent;
  if (label) copy.dataset.language = findLanguage(label)?.id ?? label;
  for (const child of children) copy.append(child);
  return [copy];
}

function elementOf(node: Node): Element | null {
  return node instanceof Element ? node : node.parentElement;
}

/** The selection as clean HTML. It is undefined outside rendered Markdown, and empty within a block of code. */
export function selectedHtml(range: Range): string | undefined {
  const common = elementOf(range.commonAncestorContainer);
  const isInProse = [range.startContainer, range.endContainer].some((end) =>
    elementOf(end)?.closest('.markdown'),
  );
  if (!common || !isInProse || common.closest('.cm-editor')) return undefined;
  if (common.closest('pre')) return '';

  // The marks, list or table around the selection belong to it.
  let content: Node = range.cloneContents();
  for (
    let outer: Element | null = common;
    outer?.matches(`.markdown :not(${LINES})`);
    outer = outer.parentElement
  ) {
    const copy = outer.cloneNode() as Element;
    copy.append(content);
    content = copy;
  }
  const [selected, result] = [document.createElement('div'), document.createElement('div')];
  selected.append(content);
  addOpenings(selected, range.startContainer);
  const text = common.closest('.markdown');
  if (text) addMentionedNotes(selected, text);
  else {
    const texts = [...common.querySelectorAll('.markdown')].filter((each) => range.intersectsNode(each));
    for (const [index, copy] of selected.querySelectorAll('.markdown').entries())
      addMentionedNotes(copy, texts[index] ?? copy, `${index}-`);
  }
  result.append(...cleaned(selected, false));
  return `<meta charset="utf-8">${result.firstElementChild?.innerHTML ?? ''}`;
}
