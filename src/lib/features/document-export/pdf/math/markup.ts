import { SaxesParser } from 'saxes';

/** An element of KaTeX's output, which is MathML followed by HTML. */
export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Tag[];
  /** All the text inside it. */
  text: string;
}

/** Typst would run out of stack on a formula that is nested much deeper. */
const MAX_DEPTH = 80;

export function parseMarkup(markup: string): Tag {
  const root: Tag = { name: '', attributes: {}, children: [], text: '' };
  const open = [root];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const tag = { name, attributes, children: [], text: '' };
    open.at(-1)?.children.push(tag);
    if (open.push(tag) > MAX_DEPTH) throw new Error('It is nested too deep.');
  });
  parser.on('text', (text) => open.forEach((tag) => (tag.text += text)));
  parser.on('closetag', () => open.pop());
  parser.write(markup).close();
  return root;
}

/** The first element in the order of the text that passes the test. */
export function find(tag: Tag, test: (tag: Tag) => boolean): Tag | undefined {
  if (test(tag)) return tag;
  for (const child of tag.children) {
    const found = find(child, test);
    if (found) return found;
  }
  return undefined;
}

export function withClass(name: string): (tag: Tag) => boolean {
  return ({ attributes }) => attributes.class === name;
}

/** Thrown for whatever would not come out as it does on the screen. */
export function unsupported(what: string): never {
  throw new Error(`A PDF cannot show ${what}.`);
}
