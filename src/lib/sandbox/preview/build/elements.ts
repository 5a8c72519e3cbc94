/** Small helpers for parse5's tree. */
import { defaultTreeAdapter as tree, html, type DefaultTreeAdapterTypes as Tree } from 'parse5';

export type Element = Tree.Element;

/** Every element in the order of the markup, including those in templates. */
export function elementsOf(root: Tree.ParentNode): Element[] {
  const found: Element[] = [];
  const waiting: Tree.Node[] = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if ('tagName' in node) found.push(node);
    const children =
      'content' in node ? node.content.childNodes : 'childNodes' in node ? node.childNodes : [];
    for (const child of children.toReversed()) waiting.push(child);
  }
  return found;
}

export function attributeOf({ attrs }: Element, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}

/** Without a value, removes the attribute. */
export function setAttribute(element: Element, name: string, value?: string): void {
  const existing = element.attrs.find((attribute) => attribute.name === name);
  if (value === undefined) element.attrs = element.attrs.filter((attribute) => attribute.name !== name);
  else if (existing) existing.value = value;
  else element.attrs.push({ name, value });
}

export function textOf({ childNodes }: Element): string {
  return childNodes.map((node) => ('value' in node ? node.value : '')).join('');
}

export function setText(element: Element, text: string): void {
  element.childNodes = [];
  tree.insertText(element, text);
}

export function remove(element: Element): void {
  tree.detachNode(element);
}

/** Turns an element into another, in the same place. */
export function recast(element: Element, tagName: string, attributes: Record<string, string>): void {
  const attrs = Object.entries(attributes).map(([name, value]) => ({ name, value }));
  Object.assign(element, { tagName, nodeName: tagName, namespaceURI: html.NS.HTML, attrs });
}

export function startLineOf({ sourceCodeLocation }: Element): number {
  return sourceCodeLocation?.startLine ?? 1;
}

/** The line on which the start tag ends, and the content begins. */
export function contentLineOf({ sourceCodeLocation }: Element): number {
  return sourceCodeLocation?.startTag?.endLine ?? 1;
}
