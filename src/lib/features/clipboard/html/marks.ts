/** Works out bold, italics, strikethrough and code as a browser would show them, from tags and styles alike. */
import type { Element, ElementContent } from 'hast';
import { toString } from 'hast-util-to-string';
import { attribute, element, elementsIn, isBlank, styleOf, text } from './elements';

interface Look {
  strong?: boolean;
  em?: boolean;
  del?: boolean;
  code?: boolean;
}

const MONOSPACE = /mono(?!type|ton)|courier|consolas|menlo|monaco|lucida console|\bcode\b/;
const MARK_TAGS = /^(?:b|strong|i|em|s|strike|del|u|mark|code|tt|kbd|samp|var)$/;
const HEADINGS = /^(?:h[1-6]|th)$/;

function isSetInMonospace(node: Element): boolean | undefined {
  const fonts = styleOf(node, 'font-family') || attribute(node, 'face').toLowerCase();
  return fonts && fonts !== 'inherit' ? MONOSPACE.test(fonts.replace(/,.*(?<!monospace)$/s, '')) : undefined;
}

function weightOf(node: Element): boolean | undefined {
  const weight = styleOf(node, 'font-weight');
  if (weight.startsWith('bold') || Number(weight) >= 600) return true;
  if (weight === 'normal' || (weight && Number(weight) <= 400)) return false;
  return /^(?:b|strong)$/.test(node.tagName) || undefined;
}

function lookOf(node: Element, outer: Look, fontsMeanCode: boolean): Look {
  const { tagName } = node;
  const slant = styleOf(node, 'font-style');
  const lines = styleOf(node, 'text-decoration') + styleOf(node, 'text-decoration-line');
  const font = fontsMeanCode ? isSetInMonospace(node) : undefined;
  return {
    strong: weightOf(node) ?? outer.strong,
    em: /^(?:normal|italic|oblique)/.test(slant)
      ? slant !== 'normal'
      : /^(?:i|em|var)$/.test(tagName) || outer.em,
    del: outer.del || /^(?:s|strike|del)$/.test(tagName) || lines.includes('line-through'),
    code: /^(?:code|tt|kbd|samp)$/.test(tagName) || (font ?? outer.code),
  };
}

/** Whether there is text, and all of it is in a typewriter's font. */
export function isAllMonospace(node: Element, inherited = false): boolean {
  const holds = (each: ElementContent, outer: boolean): boolean => {
    if (each.type !== 'element') return outer || isBlank(each);
    const own = isSetInMonospace(each) ?? outer;
    return each.tagName !== 'img' && each.children.every((child) => holds(child, own));
  };
  return holds(node, inherited) && toString(node).trim() !== '';
}

function linesOf(node: ElementContent): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value.replace(/\r?\n/g, ' ') : '';
  return node.tagName === 'br' ? '\n' : node.children.map(linesOf).join('');
}

/** Word processors have no blocks of code, only paragraphs in such a font. */
function restoreCodeBlocks(parent: Element): void {
  const children: ElementContent[] = [];
  let lines: string[] = [];
  const endBlock = (): void => {
    if (lines.length > 0) children.push(element('pre', [text(lines.join('\n').replaceAll('\u00a0', ' '))]));
    lines = [];
  };
  for (const child of parent.children) {
    const name = child.type === 'element' ? child.tagName : '';
    if (name === 'p' && isAllMonospace(child as Element)) lines.push(linesOf(child).trimEnd());
    else if (lines.length > 0 && (name === 'br' || (name === 'p' && isEmpty(child as Element))))
      lines.push('');
    else if (lines.length === 0 || !isBlank(child)) {
      endBlock();
      children.push(child);
    }
  }
  endBlock();
  parent.children = children;
}

function isEmpty(node: Element): boolean {
  return toString(node).trim() === '' && !elementsIn(node).some(({ tagName }) => tagName === 'img');
}

/** LibreOffice writes each line of code as a block of its own. */
function joinCodeLines(parent: Element): void {
  let last: Element | undefined;
  parent.children = parent.children.filter((child) => {
    if (last && isBlank(child)) return false;
    const isLine =
      child.type === 'element' &&
      child.tagName === 'pre' &&
      /^(?:western|cjk|ctl)$/.test(attribute(child, 'className'));
    if (last && isLine) return !last.children.push(text('\n'), ...child.children);
    last = isLine ? child : undefined;
    return true;
  });
}

/** Leaves each piece of text inside just the marks that it shows. */
export function restoreMarks(body: Element): void {
  const fontsMeanCode = !isAllMonospace(body);
  for (const node of [body, ...elementsIn(body)]) {
    if (fontsMeanCode && !/^(?:li|t[dh]|pre)$/.test(node.tagName)) restoreCodeBlocks(node);
    joinCodeLines(node);
  }

  function mark(parent: Element, outer: Look, inHeading: boolean, keepsLines: boolean): void {
    const look = lookOf(parent, outer, fontsMeanCode);
    const isHeading = inHeading || HEADINGS.test(parent.tagName);
    const spacing = styleOf(parent, 'white-space');
    const hasLines = spacing ? spacing.startsWith('pre') : keepsLines;
    const tags = (['code', 'del', 'em', 'strong'] as const).filter(
      (tag) => look[tag] && !(tag === 'strong' && isHeading),
    );
    if (MARK_TAGS.test(parent.tagName)) parent.tagName = 'span';
    parent.children = parent.children.flatMap((child): ElementContent | ElementContent[] => {
      if (child.type === 'element' && !/^(?:pre|data)$/.test(child.tagName))
        mark(child, look, isHeading, hasLines);
      if (child.type !== 'text') return child;
      const value = child.value.replaceAll('\u00a0', ' ').replace(/[\u200b\ufeff\u00ad]/g, '');
      if (value.trim() === '' && (value.includes('\n') || value === '')) return text(value);
      return (hasLines ? value.split('\n') : [value]).flatMap((line, index) => [
        ...(index > 0 ? [element('br', [])] : []),
        tags.reduce((inner, tag) => element(tag, [inner]), text(line)),
      ]);
    });
  }
  mark(body, {}, false, false);
}
