import { replyText, type TranscriptItem } from '$lib/domain/conversation/transcript';
import { fold } from '$lib/search/fold';
import { rangesInNodes } from '$lib/search/text-ranges';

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
  const nodes: Text[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode())
    if (!node.parentElement?.closest(NOT_CONTENT)) nodes.push(node as Text);
  return rangesInNodes(nodes, pattern);
}
