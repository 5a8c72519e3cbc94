import type { Block, Inline } from '$lib/markdown/nodes';
import { childNodesOf } from '$lib/markdown/words';

/** These nodes and all inside them, in the order of the text. */
export function* nodesIn(nodes: (Block | Inline)[], entersNotes = true): Generator<Block | Inline> {
  for (const node of nodes) {
    yield node;
    if (entersNotes || node.kind !== 'footnote') yield* nodesIn(childNodesOf(node), entersNotes);
  }
}
