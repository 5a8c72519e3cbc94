import { replyText, type TranscriptItem } from '$lib/domain/conversation/transcript';
import { fold, matchSpans } from '$lib/search/fold';

/** The `nth` occurrence within an item of the transcript. */
export interface Match {
  item: string;
  nth: number;
}

const LINK_TARGET = /\]\([^\s()]*\)/g;
const NOT_CONTENT = 'button, summary, .sr-only, .katex-mathml';

/** The folded text of each message, much as it is shown. */
export function textsOf(items: TranscriptItem[]): { item: string; folded: string }[] {
  return items.flatMap((item) => {
    if (item.kind === 'event') return [];
    const text = item.kind === 'user' ? item.event.text : replyText(item).replace(LINK_TARGET, ']');
    return { item: item.id, folded: fold(text) };
  });
}

export function matchesIn(texts: ReturnType<typeof textsOf>, pattern: RegExp): Match[] {
  return texts.flatMap(({ item, folded }) => (folded.match(pattern) ?? []).map((_, nth) => ({ item, nth })));
}

/** Where a pattern matches in a message on screen. A match may run across elements, as in highlighted code. */
export function rangesIn(message: Element, pattern: RegExp): Range[] {
  const walker = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
  const nodes: { node: Node; start: number }[] = [];
  let text = '';
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(NOT_CONTENT)) continue;
    nodes.push({ node, start: text.length });
    text += node.nodeValue;
  }

  let at = 0;
  /** Offsets are asked for in order. `slack` keeps the end of a match in the node of its last character. */
  function locate(offset: number, slack: number): [Node, number] {
    while ((nodes[at + 1]?.start ?? Infinity) + slack <= offset) at++;
    const { node = message, start = 0 } = nodes[at] ?? {};
    return [node, offset - start];
  }
  return Array.from(matchSpans(text, pattern), ({ from, to }) => {
    const range = new Range();
    range.setStart(...locate(from, 0));
    range.setEnd(...locate(to, 1));
    return range;
  });
}
