import { syntaxTree } from '@codemirror/language';
import { StateField, type EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { numberLabels } from '$lib/markdown/footnotes';
import { grammar } from '$lib/markdown/grammar';
import { differingSpans, type Span } from './sections';

/** What a document defines in one place for use in others. */
export interface Definitions {
  /** The address of each link reference, by its normalised label. */
  links: Map<string, string>;
  /** The number of each footnote, by its label in lower case. */
  footnotes: Map<string, number>;
}

/** A footnote has no address. */
type Definition = [label: string, address?: string];

export function textOf(state: EditorState, { from, to }: Span): string {
  return state.sliceDoc(from, to);
}

/** The address that a `URL` node spells. */
export function addressIn(state: EditorState, url: SyntaxNode): string {
  return grammar.utils.unescapeAll(textOf(state, url).replace(/^<(.*)>$/, '$1'));
}

/** The label of a `FootnoteMark` or a `FootnoteReference`. */
export function footnoteLabel(state: EditorState, node: Span): string {
  return textOf(state, node)
    .replace(/^\[\^|\]:?$/g, '')
    .toLowerCase();
}

function definedIn(state: EditorState, { from, to }: Span): Definition[] {
  const found: Definition[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter(ref) {
      if (ref.name === 'FootnoteMark') found.push([footnoteLabel(state, ref)]);
      if (ref.name !== 'LinkReference') return ref.type.is('BlockContext');
      const [label, url] = [ref.node.getChild('LinkLabel'), ref.node.getChild('URL')];
      if (label && url)
        found.push([
          grammar.utils.normalizeReference(textOf(state, label).slice(1, -1)),
          addressIn(state, url),
        ]);
      return false;
    },
  });
  return found;
}

function collect(state: EditorState): Definitions {
  const all = definedIn(state, { from: 0, to: state.doc.length });
  return {
    // The first definition of a label counts.
    links: new Map(all.flatMap(([label, address]) => (address ? [[label, address] as const] : [])).reverse()),
    footnotes: numberLabels(all.flatMap(([label, address]) => (address === undefined ? label : []))),
  };
}

/** It stays the same object until a definition changes. */
export const definitions = StateField.define<Definitions>({
  create: collect,
  update(value, { startState, state }) {
    if (syntaxTree(startState) === syntaxTree(state)) return value;
    const [before, after] = differingSpans(syntaxTree(startState), syntaxTree(state));
    const isSame = JSON.stringify(definedIn(startState, before)) === JSON.stringify(definedIn(state, after));
    return isSame ? value : collect(state);
  },
});
