/** Where links lead. Every address is vetted as in Preview, by `markdown/addresses.ts`. */
import { syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { filePath, linkedPage, webAddress } from '$lib/markdown/addresses';
import { grammar } from '$lib/markdown/grammar';
import { parseMarkdown } from '$lib/markdown/parse';
import { addressIn, definitions, footnoteLabel, textOf } from './definitions';
import type { Span } from './sections';

export type Target =
  | { kind: 'web'; url: string }
  | { kind: 'file'; path: string; page?: number }
  | { kind: 'heading'; fragment: string }
  /** From a mention to its note, and from a note back to its first mention. */
  | { kind: 'note' | 'mention'; label: string };

/** The text between the square brackets of a `Link` or an `Image`. */
export function wordsOf(link: SyntaxNode): Span {
  const [opener, closer] = link.getChildren('LinkMark');
  return { from: opener?.to ?? link.from, to: closer?.from ?? link.to };
}

/** The address of a `Link` or an `Image`. A reference that is not defined has none. */
export function addressOf(state: EditorState, link: SyntaxNode): string | undefined {
  const url = link.getChild('URL');
  if (url) return addressIn(state, url);
  if (link.getChildren('LinkMark').length > 2) return undefined;
  const written = link.getChild('LinkLabel');
  const label = (written && textOf(state, written).slice(1, -1)) || textOf(state, wordsOf(link));
  return state.field(definitions).links.get(grammar.utils.normalizeReference(label));
}

function vetted(address: string | undefined): Target | undefined {
  if (address === undefined) return undefined;
  const [url, path] = [webAddress(address), filePath(address)];
  if (url) return { kind: 'web', url };
  if (address.startsWith('#')) return { kind: 'heading', fragment: address };
  return path === undefined ? undefined : { kind: 'file', path, page: linkedPage(address) };
}

function spelledOut(written: string): Target | undefined {
  if (/^www\./i.test(written)) return vetted(`http://${written}`);
  return vetted(webAddress(written.includes(':') ? written : `mailto:${written}`));
}

/** Where a node leads, if it is a link of any kind. A remote picture is a link, because it is never fetched. */
export function targetOf(state: EditorState, node: SyntaxNode): Target | undefined {
  switch (node.name) {
    case 'Link':
      return vetted(addressOf(state, node));
    case 'Image':
      return node.matchContext(['Link']) ? undefined : vetted(webAddress(addressOf(state, node) ?? ''));
    case 'Autolink':
      return spelledOut(textOf(state, node).slice(1, -1));
    case 'BareLink':
      return spelledOut(grammar.utils.unescapeAll(textOf(state, node)));
    case 'FootnoteReference':
    case 'FootnoteMark': {
      const label = footnoteLabel(state, node);
      const kind = node.name === 'FootnoteMark' ? 'mention' : 'note';
      return state.field(definitions).footnotes.has(label) ? { kind, label } : undefined;
    }
    default:
      return undefined;
  }
}

/** The outermost link that a position is in or beside. */
export function linkAt(
  state: EditorState,
  position: number,
): { node: SyntaxNode; target: Target } | undefined {
  let found;
  for (const side of [-1, 1] as const) {
    for (
      let node: SyntaxNode | null = syntaxTree(state).resolveInner(position, side);
      node;
      node = node.parent
    ) {
      const target = targetOf(state, node);
      if (target) found = { node, target };
    }
  }
  return found;
}

function nodesNamed(state: EditorState, name: RegExp): Span[] {
  const found: Span[] = [];
  syntaxTree(state).iterate({
    enter: (node) => void (name.test(node.name) && found.push({ from: node.from, to: node.to })),
  });
  return found;
}

/** The position in the document that a link within it leads to. */
export function placeOf(
  state: EditorState,
  target: Exclude<Target, { kind: 'web' | 'file' }>,
): number | undefined {
  if (target.kind !== 'heading') {
    const nodes = nodesNamed(state, target.kind === 'note' ? /^FootnoteMark$/ : /^FootnoteReference$/);
    return nodes.find((node) => footnoteLabel(state, node) === target.label)?.to;
  }
  // The app's parser knows which heading a fragment names, so it gets the link and the headings alone.
  const headings = nodesNamed(state, /Heading\d$/);
  const texts = headings.map((heading) => textOf(state, heading).replace(/\n[\s>]*/g, '\n'));
  const [first] = parseMarkdown([`[link](<${target.fragment}>)`, ...texts].join('\n\n'));
  const link = first?.kind === 'paragraph' ? first.children[0] : undefined;
  return link?.kind === 'heading-link' ? headings[link.heading]?.to : undefined;
}
