import { MAX_SELECTION_LENGTH } from '$lib/domain/file-places';
import { markdownRow } from './markdown';

/**
 * The text of a range for the model, in the spelling of the readers. Plain text would turn 10⁶ into 106, run deleted
 * words into their replacements, and lose the numbers of clauses. It stops soon after the limit of a selection.
 * With `tracksChanges`, `del` and `ins` elements are a document's tracked changes.
 */
export function quote(range: Range, { tracksChanges = false } = {}): string {
  let length = 0;

  function write(node: Node): string {
    if (length > 2 * MAX_SELECTION_LENGTH || !range.intersectsNode(node)) return '';
    if (node instanceof Text) {
      const start = node === range.startContainer ? range.startOffset : 0;
      const text = node.data.slice(start, node === range.endContainer ? range.endOffset : undefined);
      length += text.trim().length;
      return text;
    }
    if (!(node instanceof Element)) return '';
    const style = getComputedStyle(node);
    if (node instanceof HTMLTableRowElement) return `${markdownRow([...node.cells].flatMap(columnsOf))}\n`;
    if (style.display === 'none' || style.userSelect === 'none') return '';
    if (node.matches('br')) return '\n';
    if (node.matches('[data-tex]')) return `$${node.getAttribute('data-tex')}$`;
    const inner = [...node.childNodes].map(write).join('');
    if (tracksChanges && inner.trim() && node.matches('del, ins'))
      return `[${node.matches('del') ? 'Deleted' : 'Inserted'}: ${inner}]`;
    const text = marked(inner, node, style);
    return style.display.startsWith('inline') ? text : `${text}\n`;
  }

  function columnsOf(cell: HTMLTableCellElement): string[] {
    return [write(cell), ...Array<string>(cell.colSpan - 1).fill('[merged left]')];
  }

  // A part of a formula has no source of its own, so the whole formula is quoted.
  const root = range.commonAncestorContainer;
  return write(root.parentElement?.closest('[data-tex]') ?? root)
    .replace(/~~~~|<\/(su[pb])><\1>/g, '')
    .replace(/\n{2,}/g, '\n')
    .trim();
}

function marked(
  text: string,
  node: Element,
  { verticalAlign, textDecorationLine }: CSSStyleDeclaration,
): string {
  if (!text.trim()) return text;
  if (node.matches('[data-marker]:not(.unnumbered)'))
    return `${node.getAttribute('data-marker')} ${text.trimStart()}`;
  const shift = { super: 1, sub: -1 }[verticalAlign] ?? Math.trunc(parseFloat(verticalAlign) / 2);
  const placed = shift > 0 ? `<sup>${text}</sup>` : shift < 0 ? `<sub>${text}</sub>` : text;
  return textDecorationLine.includes('line-through') ? `~~${placed}~~` : placed;
}
