/** Small helpers for the tree of pasted HTML. */
import type { Element, ElementContent, Properties, Root } from 'hast';

export function element(tagName: string, children: ElementContent[], properties: Properties = {}): Element {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): ElementContent {
  return { type: 'text', value };
}

/** The elements inside a node, in the order of the text. */
export function elementsIn(parent: Root | Element, found: Element[] = []): Element[] {
  for (const child of parent.children) {
    if (child.type !== 'element') continue;
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}

/** Takes out every element inside `parent` that passes the test. */
export function removeAll(parent: Element, isUnwanted: (node: Element) => boolean): void {
  parent.children = parent.children.filter((child) => child.type !== 'element' || !isUnwanted(child));
  for (const child of parent.children) if (child.type === 'element') removeAll(child, isUnwanted);
}

/** Makes one element into another, where it stands. */
export function replace(node: Element, replacement: Element): void {
  Object.assign(node, replacement);
}

export function attribute({ properties }: Element, name: string): string {
  return [properties[name] ?? []].flat().join(' ');
}

/** The value that an element's own `style` gives a property, in lower case. It is empty if there is none. */
export function styleOf(node: Element, property: string): string {
  const declarations = attribute(node, 'style').toLowerCase().split(';');
  const found = declarations.findLast((each) => each.split(':', 1)[0]?.trim() === property);
  return (
    found
      ?.slice(found.indexOf(':') + 1)
      .replace('!important', '')
      .trim() ?? ''
  );
}

export function isBlank(node: ElementContent): boolean {
  return node.type === 'comment' || (node.type === 'text' && node.value.trim() === '');
}
