import type { Block, Inline, List } from '$lib/markdown/nodes';
import { directionOf, plainText } from '$lib/markdown/words';
import { describeDiagram } from '../document';
import { codeBlockOf } from './code';
import { element, group, type Content } from './content';
import { narrowed, type Context, type Frame } from './context';
import { inlinesOf } from './inlines';
import { formulaOf } from './math/formula';
import { pictureOf } from './pictures';
import { tableOf } from './table';
import { prose } from './words';

/** The size of each level of heading, in ems. */
const HEADING_SCALES = [2, 1.42, 1.17, 1, 1, 1];
/** Typst limits how deep its elements nest. Lists and quotes below this level are not indented further. */
const MAX_DEPTH = 8;
const QUOTE_INDENT = 12;
/** The room for a list's bullet, and for each digit of its numbers, in ems. */
const MARKER_WIDTH = 1.6;
const DIGIT_WIDTH = 0.6;

function isPicture(node: Inline, context: Context): boolean {
  if (node.kind === 'link')
    return node.children.length > 0 && node.children.every((each) => isPicture(each, context));
  return context.document.pictures.has(node);
}

/** What a paragraph holds, but for white space. */
export function shownIn(block: Block): Inline[] {
  if (block.kind !== 'paragraph') return [];
  return block.children.filter((node) => node.kind !== 'text' || node.text.trim());
}

/** Whether a block is a diagram, or holds only pictures. */
export function isFigure(block: Block, context: Context): boolean {
  if (block.kind === 'code') return context.document.pictures.has(block);
  const shown = shownIn(block);
  return shown.length > 0 && shown.every((node) => isPicture(node, context));
}

function listOf({ start, items }: List, frame: Frame, context: Context): Content {
  const digits = start === undefined ? 0 : String(start + items.length - 1).length - 1;
  const hasBoth = start !== undefined && items.some(({ checked }) => checked !== undefined);
  const indent = (MARKER_WIDTH + digits * DIGIT_WIDTH + (hasBoth ? 1 : 0)) * frame.fontSize;
  return element(
    'list',
    items.map(({ blocks }) => group(blocksOf(blocks, narrowed(frame, indent), context))),
    {
      start: start ?? null,
      checked: items.map(({ checked }) => checked ?? null),
      indent,
      loose: items.some(({ blocks }) => blocks.filter(({ kind }) => kind !== 'list').length > 1),
    },
  );
}

function contentOf(block: Block, frame: Frame, context: Context): Content {
  switch (block.kind) {
    case 'paragraph':
      return element(
        isFigure(block, context) ? 'figure' : 'paragraph',
        inlinesOf(block.children, frame, context),
      );
    case 'heading': {
      const fontSize = frame.fontSize * (HEADING_SCALES[block.level - 1] ?? 1);
      return element('heading', inlinesOf(block.children, { ...frame, fontSize }, context), {
        level: block.level,
        size: fontSize,
        position: context.headings.get(block),
        title: prose(plainText(block.children)).trim(),
      });
    }
    case 'quote':
      return element('quote', blocksOf(block.blocks, narrowed(frame, QUOTE_INDENT), context), {
        indent: QUOTE_INDENT,
      });
    case 'list':
      return listOf(block, frame, context);
    case 'table':
      return tableOf(block, frame, context);
    case 'code': {
      const diagram = pictureOf(block, describeDiagram(block), frame, context);
      if (diagram) return element('figure', [diagram]);
      return codeBlockOf(context.highlighted.get(block) ?? [{ text: block.code }], frame, context);
    }
    case 'source':
      return codeBlockOf([{ text: block.text.trimEnd() }], frame, context);
    case 'math':
      return formulaOf({ ...block, display: true }, frame, context);
    case 'rule':
      return element('rule');
    case 'footnote':
      // It is set where it is mentioned.
      return '';
  }
}

/** Sets content in the writing direction of a block's words. Without words it keeps the direction around it. */
export function directed(block: Block, content: Content): Content {
  const direction = directionOf(block);
  return direction ? element('direction', [content], { direction }) : content;
}

/** The same blocks, with every list or quote inside them moved out to follow its parent. */
function unnested(block: Block): Block[] {
  if (block.kind === 'quote') return block.blocks.flatMap(unnested);
  if (block.kind !== 'list') return [block];
  return block.items.flatMap(({ blocks, checked }, index) => {
    const own = blocks[0]?.kind === 'paragraph' ? blocks.slice(0, 1) : [];
    const start = block.start === undefined ? undefined : block.start + index;
    return [
      { kind: 'list', start, items: [{ checked, blocks: own }] },
      ...blocks.slice(own.length).flatMap(unnested),
    ];
  });
}

export function blocksOf(blocks: Block[], frame: Frame, context: Context): Content[] {
  return (frame.depth < MAX_DEPTH ? blocks : blocks.flatMap(unnested))
    .filter(({ kind }) => kind !== 'footnote')
    .map((block) => directed(block, contentOf(block, frame, context)));
}
