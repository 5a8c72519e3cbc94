/** Markdown has no captions, so writers put a line in italics under a picture. */
import type { Block, Inline } from '$lib/markdown/nodes';
import { blocksOf, directed, isFigure, shownIn } from './blocks';
import { element, group, type Content } from './content';
import type { Context, Frame } from './context';
import { inlinesOf } from './inlines';

const isItalic = (nodes: Inline[]): boolean => nodes.length === 1 && nodes[0]?.kind === 'em';

/** A caption on the line after its picture is in the same paragraph, and here gets its own. */
function withCaptionApart(block: Block, context: Context): Block[] {
  const shown = shownIn(block);
  const picture: Block = { kind: 'paragraph', children: shown.slice(0, 1) };
  const caption: Block = { kind: 'paragraph', children: shown.slice(1) };
  return isFigure(picture, context) && isItalic(caption.children) ? [picture, caption] : [block];
}

/** Sets the blocks of the body one by one, each figure together with its caption. */
export function* withCaptions(body: Block[], frame: Frame, context: Context): Generator<Content> {
  const blocks = body.flatMap((block) => withCaptionApart(block, context));
  for (let index = 0, block; (block = blocks[index]); index++) {
    const content = group(blocksOf([block], frame, context));
    const next = blocks[index + 1];
    if (next && isFigure(block, context) && isItalic(shownIn(next))) {
      yield element('captioned', [content, directed(next, group(inlinesOf(shownIn(next), frame, context)))]);
      index++;
    } else yield content;
  }
}
