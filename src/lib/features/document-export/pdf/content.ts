/**
 * What the Typst template sets. It reaches Typst as JSON, so nothing in a document is ever read as markup or code.
 * A string is text, and an element names one of the template's functions.
 */
export type Content = string | Element;

export interface Element {
  type: string;
  props: Record<string, unknown>;
  children: Content[];
  /** What takes its place if Typst refuses it, with the note that tells the user. */
  fallback?: { content: Content; note?: string };
}

export function element(type: string, children: Content[] = [], props: Element['props'] = {}): Element {
  return { type, props, children };
}

export function group(children: Content[]): Element {
  return element('group', children);
}

/** Visits children before their parent. */
export function walk(content: Content, visit: (content: Content) => void): void {
  if (typeof content !== 'string') for (const child of content.children) walk(child, visit);
  visit(content);
}

/** Typst limits how deep a function may recurse, so the template gets a flat list in postfix order. */
export function flatten(root: Content): unknown[] {
  const steps: unknown[] = [];
  walk(root, (each) =>
    steps.push(typeof each === 'string' ? each : [each.type, each.children.length, each.props]),
  );
  return steps;
}

/** Drops what no font can show and JSON cannot carry: control characters, and halves of surrogate pairs. */
export function printable(text: string): string {
  return text
    .replace(/[\t-\r\u0085\u2028\u2029]/g, ' ')
    .replace(/[\p{Cc}\ufffc]/gu, '')
    .replace(/\p{Cs}/gu, '\ufffd');
}
