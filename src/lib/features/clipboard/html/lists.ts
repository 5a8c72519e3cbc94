/** Word writes a list as paragraphs that each state their level, and Google Docs puts a sublist beside its item. */
import type { Element, ElementContent, Text } from 'hast';
import { toString } from 'hast-util-to-string';
import { attribute, element, elementsIn, isBlank, removeAll, replace, styleOf, text } from './elements';

interface FlatItem {
  /** Tells one list from another that follows it directly. */
  list: string;
  level: number;
  /** Set in a numbered list. */
  number?: number;
  children: ElementContent[];
}

const isList = (node: ElementContent): boolean => node.type === 'element' && /^[ou]l$/.test(node.tagName);
const isMarker = (node: Element): boolean => styleOf(node, 'mso-list') === 'ignore';

/** Word's marker stands between conditional comments. Some of its versions do not give it a style. */
function takeMarker(paragraph: Element): string {
  for (const { children } of [paragraph, ...elementsIn(paragraph)]) {
    const start = children.findIndex(
      (node) => node.type === 'comment' && node.value.includes('supportLists'),
    );
    const end = children.findIndex((node, at) => at > start && node.type === 'comment');
    if (start >= 0 && end >= 0) return toString(element('span', children.splice(start, end - start + 1)));
  }
  const marker = elementsIn(paragraph).find(isMarker);
  removeAll(paragraph, isMarker);
  return marker ? toString(marker) : '';
}

function wordItem(paragraph: Element): FlatItem[] {
  const [, list = '', level] = /^(l\d+) level(\d+)/.exec(styleOf(paragraph, 'mso-list')) ?? [];
  if (!level) return [];
  const marker = takeMarker(paragraph).trim();
  const isNumbered = /\d|[\p{L}][.)]$/u.test(marker);
  const number = isNumbered ? Number(/(\d+)\D*$/.exec(marker)?.[1] ?? 1) : undefined;
  return [{ list, level: Number(level), number, children: paragraph.children }];
}

/** Word on the web wraps each item in a list of its own. */
function webWordItems(wrapper: Element): FlatItem[] {
  const lists = isList(wrapper) ? [wrapper] : wrapper.children.filter((child) => !isBlank(child));
  const items = lists.flatMap((list) =>
    list.type === 'element' && isList(list)
      ? list.children.filter((child) => child.type === 'element').map((item) => ({ list, item }))
      : [undefined],
  );
  const flat = items.flatMap((each) => {
    if (!each?.item.properties.dataAriaLevel) return [];
    const { list, item } = each;
    const number = list.tagName === 'ol' ? Number(list.properties.start ?? 1) : undefined;
    const level = Number(item.properties.dataAriaLevel);
    return { list: attribute(item, 'dataListid'), level, number, children: item.children };
  });
  return flat.length === items.length ? flat : [];
}

function nestFlatItems(parent: Element): void {
  const children: ElementContent[] = [];
  let open: { first: FlatItem; list: Element }[] = [];
  for (const child of parent.children) {
    if (open.length > 0 && isBlank(child)) continue;
    const items =
      child.type !== 'element' ? [] : child.tagName === 'p' ? wordItem(child) : webWordItems(child);
    if (items.length === 0) {
      open = [];
      children.push(child);
    }
    for (const item of items) {
      const isOfList = (first: FlatItem): boolean =>
        first.list === item.list && (first.number === undefined) === (item.number === undefined);
      open = open.filter(
        ({ first }) => first.level < item.level || (first.level === item.level && isOfList(first)),
      );
      if (open.at(-1)?.first.level !== item.level) {
        const list = element(item.number === undefined ? 'ul' : 'ol', [], { start: item.number });
        const outerItem = open.at(-1)?.list.children.at(-1) as Element | undefined;
        (outerItem?.children ?? children).push(list);
        open.push({ first: item, list });
      }
      open.at(-1)?.list.children.push(element('li', item.children));
    }
  }
  parent.children = children;
}

function adoptSublists(list: Element): void {
  let item: Element | undefined;
  list.children = list.children.filter((child) => {
    if (child.type === 'element' && child.tagName === 'li') item = child;
    else if (item && isList(child)) return !item.children.push(child);
    return true;
  });
}

/** Markdown only counts up by one, so a list that counts down or skips becomes several lists that keep its numbers. */
function keepNumbers(list: Element): void {
  const isItem = (node: ElementContent): node is Element => node.type === 'element' && node.tagName === 'li';
  const given = (node: Element, name: string, usual: number): number =>
    /^-?\d{1,9}$/.test(attribute(node, name)) ? Number(attribute(node, name)) : usual;
  const step = list.properties.reversed ? -1 : 1;
  let number = given(list, 'start', step < 0 ? list.children.filter(isItem).length : 1) - step;
  const parts: Element[] = [];
  for (const child of list.children) {
    if (isItem(child)) {
      const last = number;
      number = given(child, 'value', last + step);
      if (number < 0) {
        parts.push(element('div', [text(`${number}. `), ...child.children]));
        continue;
      }
      if (number !== last + 1 || parts.at(-1)?.tagName !== 'ol')
        parts.push(element('ol', [], { start: number }));
    } else if (isBlank(child)) continue;
    else if (parts.length === 0) parts.push(element('div', []));
    parts.at(-1)?.children.push(child);
  }
  replace(list, element('div', parts));
}

function firstText(parent: Element): Text | undefined {
  const first = parent.children.find((child) => !isBlank(child));
  if (first?.type === 'element')
    return /^(?:[ou]l|pre|code)$/.test(first.tagName) ? undefined : firstText(first);
  return first?.type === 'text' ? first : undefined;
}

/** The checkbox must come first in its item. Google Docs draws it as a picture, and Easel copies it as a character. */
function restoreCheckbox(item: Element): void {
  const [first] = item.children.filter((child) => !isBlank(child));
  const words = firstText(item);
  const [box, sign] = /^\s*([☐☑☒])\s*/.exec(words?.value ?? '') ?? [];
  if (words && box) {
    words.value = words.value.slice(box.length);
    item.children.unshift(element('input', [], { type: 'checkbox', checked: sign !== '☐' }));
  } else if (item.properties.role === 'checkbox') {
    const rest = item.children.filter((child) => child.type !== 'element' || child.tagName !== 'img');
    const checked = item.properties.ariaChecked === 'true';
    item.children = [element('input', [], { type: 'checkbox', checked }), ...rest];
  } else if (first?.type === 'element') item.children = item.children.slice(item.children.indexOf(first));
}

export function restoreLists(body: Element): void {
  for (const node of [body, ...elementsIn(body)]) {
    nestFlatItems(node);
    if (isList(node)) adoptSublists(node);
    if (node.tagName === 'li') restoreCheckbox(node);
    if (node.tagName === 'ol') keepNumbers(node);
  }
}
