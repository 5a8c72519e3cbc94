/**
 * Writes bold, italics and strikethrough with plain signs. The library follows CommonMark, which has no way to write
 * `来自**“甲”**产品` but with character entities. It is left only the rare line whose signs would pair up wrongly.
 */
import type { Nodes, PhrasingContent, Text } from 'mdast';
import { grammar } from '$lib/markdown/grammar';

/** Markdown that is written without escapes. */
export interface Verbatim extends Text {
  isVerbatim: true;
}

const MARKS = {
  strong: { sign: '**', tag: 'strong' },
  emphasis: { sign: '*', tag: 'em' },
  delete: { sign: '~~', tag: 's' },
};

const verbatim = (value: string): Verbatim => ({ type: 'text', value, isVerbatim: true });
const isMark = (node: Nodes): node is Extract<Nodes, { type: keyof typeof MARKS }> => node.type in MARKS;

/** The line as its marks see it, as Markdown or as HTML. All other syntax is a full stop. */
function sketch(nodes: PhrasingContent[], asHtml: boolean): string {
  const parts = nodes.map((node) => {
    if (node.type === 'text') return node.value.replace(/[!-/:-@[-`{-~]/g, '.').replace(/\s/g, ' ');
    if (!isMark(node)) return node.type === 'break' ? '. ' : '.';
    const { sign, tag } = MARKS[node.type];
    const inside = sketch(node.children, asHtml);
    return asHtml ? `<${tag}>${inside}</${tag}>` : sign + inside + sign;
  });
  return parts.join('');
}

function withSigns(node: PhrasingContent): PhrasingContent[] {
  if (!isMark(node)) return [node];
  const { sign } = MARKS[node.type];
  return [verbatim(sign), ...node.children.flatMap(withSigns), verbatim(sign)];
}

export function writeDelimiters(node: Nodes): void {
  if (!('children' in node)) return;
  const isLine = isMark(node) || /^(?:paragraph|heading|tableCell|link)$/.test(node.type);
  for (const child of node.children) {
    // Before HTML, the library would turn a line break into a space.
    if (isLine && child.type === 'html') Object.assign(child, verbatim(child.value));
    else writeDelimiters(child);
  }
  if (isMark(node) || !node.children.some(isMark)) return;
  const line = node.children as PhrasingContent[];
  if (grammar.renderInline(sketch(line, false)) === sketch(line, true))
    node.children = line.flatMap(withSigns);
}
