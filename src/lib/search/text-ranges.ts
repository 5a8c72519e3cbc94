import { matchSpans } from './fold';

/** Where a pattern matches in the folded text of some text nodes. A match may run from one node into the next. */
export function rangesInNodes(nodes: Text[], pattern: RegExp): Range[] {
  let at = 0;
  let start = 0;
  /** Offsets are asked for in order. `slack` keeps the end of a match in the node of its last character. */
  function locate(offset: number, slack: number): [Text, number] {
    let node = nodes[at] as Text;
    while (at + 1 < nodes.length && start + node.length + slack <= offset) {
      start += node.length;
      node = nodes[++at] as Text;
    }
    return [node, offset - start];
  }
  return Array.from(matchSpans(nodes.map(({ data }) => data).join(''), pattern), ({ from, to }) => {
    const range = new Range();
    range.setStart(...locate(from, 0));
    range.setEnd(...locate(to, 1));
    return range;
  });
}
