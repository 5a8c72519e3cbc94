import { markdownTable } from '../markdown';
import { applyAnnotations, boxOf, isDrawing, type Annotation } from './annotations';
import { markStrikes } from './content/strikes';
import type { PageContent } from './content/types';
import { fieldValue, fieldWord, outlines, withoutBlanks, type Field } from './fields';
import { unreadPart } from './figures';
import { bounds, centreY, distance, turn, type Box, type Matrix } from './geometry';
import { alignedTables, type AlignedTable } from './layout/aligned-tables';
import { regionsOf } from './layout/columns';
import { joinFractions } from './layout/fractions';
import { inlineMarkdown } from './layout/inline';
import { commonSize, isTableLine, linesOf, type Block, type Line } from './layout/lines';
import { splitEdges, splitMarginNotes } from './layout/margins';
import { paragraphsOf } from './layout/paragraphs';
import { joinRules, ruledTables } from './layout/ruled-tables';
import { standIn, wordsOf, type Word } from './layout/words';
import { groupBy, maxBy, median, splitWhere } from './lists';

export interface PageText {
  /** The lines that stand apart at the top and at the bottom, which may be a header and a footer. */
  top: string;
  bottom: string;
  body: string;
  unread?: 'scan' | 'figure';
  /** The table that ends the page, which the next page may carry on. */
  unfinished?: AlignedTable;
}

/** A page with more lines than this is a drawing, and is not searched for tables. */
const MAX_RULES = 2000;

interface TextBlock extends Block {
  table?: AlignedTable;
  isTable?: boolean;
}

function blocksOf(words: Word[], rules: Box[], bodySize: number, unfinished?: AlignedTable): TextBlock[] {
  return regionsOf(words).flatMap((lines, index) => {
    const tables = alignedTables(lines, rules, index === 0 ? unfinished : undefined);
    const tableOf = new Map(tables.flatMap((table) => table.lines.map((line) => [line, table] as const)));
    const apart = (a: Line, b: Line): boolean =>
      tableOf.get(a) !== tableOf.get(b) || isTableLine(a) || isTableLine(b);
    return splitWhere(lines, apart).flatMap((run): TextBlock[] => {
      const first = run[0] as Line;
      const table = tableOf.get(first);
      if (!table && !isTableLine(first)) return paragraphsOf(run, bodySize);
      return [
        { ...bounds(run), markdown: table ? markdownTable(table.rows) : first.text, table, isTable: true },
      ];
    });
  });
}

/** Puts each note after the block that it is nearest to. */
function withNotes(blocks: Block[], notes: Block[]): Block[] {
  const byBlock = groupBy(notes, (note) =>
    maxBy(blocks, (block) => -distance(block, { ...note, bottom: note.top + 8 })),
  );
  return [
    ...blocks.flatMap((block) => [block, ...(byBlock.get(block) ?? [])]),
    ...(byBlock.get(undefined) ?? []),
  ];
}

/** Replaces the words of each ruled table with one word. Turned text in a cell, as in a narrow header, goes with them. */
function takeRuledTables(words: Word[], turned: Map<number, Word[]>, angle: number, rules: Box[]): Word[] {
  const guests = new Map<Word, Word[]>();
  for (const [own, group] of turned)
    for (const phrase of linesOf(group).flatMap((line) => line.phrases)) {
      const box = turn(phrase, angle - own);
      const like = { baseline: centreY(box), size: phrase.size, order: 0 };
      if ((angle - own) % 90 === 0) guests.set(standIn(inlineMarkdown(phrase), box, like), phrase.words);
    }
  const tables = ruledTables([...words, ...guests.keys()], rules);
  const taken = new Set(tables.flatMap((table) => table.words.flatMap((word) => guests.get(word) ?? word)));
  for (const [own, group] of turned)
    turned.set(
      own,
      group.filter((word) => !taken.has(word)),
    );
  const tableWords = tables.map(({ rows, words, ...box }): Word => {
    const like = {
      baseline: box.top,
      size: commonSize(words),
      order: median(words.map((word) => word.order)),
    };
    return { ...standIn(markdownTable(rows), box, like), ...box, isTable: true };
  });
  return [...words.filter((word) => !taken.has(word)), ...tableWords];
}

/** Reads one page. It is turned so that most of its text is upright, and text at other angles follows at the end. */
export function pageText(
  content: PageContent,
  annotations: Annotation[],
  transform: Matrix,
  unfinished?: AlignedTable,
): PageText {
  const angle =
    maxBy(
      groupBy(content.glyphs, (glyph) => glyph.angle),
      ([, glyphs]) => glyphs.length,
    )?.[0] ?? 0;
  const upright = <T extends Box>(box: T): T => ({ ...box, ...turn(box, angle) });
  const fields = annotations.flatMap((annotation): Field[] => {
    const [value, name] = [fieldValue(annotation), annotation.alternativeText || annotation.fieldName || ''];
    return value === undefined ? [] : [{ ...boxOf(annotation.rect, transform), name, value }];
  });
  const joined = joinRules(content.rules).filter((rule) => !fields.some((field) => outlines(rule, field)));
  const drawnRules = joined.length > MAX_RULES ? [] : joined;
  const rules = drawnRules.map(upright);
  markStrikes(content.glyphs, drawnRules);
  const comments = applyAnnotations(annotations, content.glyphs, transform).map(upright);

  const byAngle = groupBy(withoutBlanks(content.glyphs, fields), (glyph) => glyph.angle);
  const turned = new Map([...byAngle].map(([own, glyphs]) => [own, wordsOf(glyphs)]));
  const printed = joinFractions(turned.get(angle) ?? [], rules);
  turned.delete(angle);
  const values = fields.map((field) => fieldWord(upright(field), printed));
  const words = takeRuledTables([...printed, ...values], turned, angle, rules);

  const bodySize = commonSize(printed);
  const { top, bottom, body: middle } = splitEdges(words, turn(content.page, angle));
  const { body, notes } = splitMarginNotes(middle);
  const blocks = blocksOf(body, rules, bodySize, unfinished);
  const others = [...turned.values()].flatMap((words) => blocksOf(words, [], Infinity));
  const markdownOf = (blocks: Block[]): string => blocks.map((block) => block.markdown).join('\n\n');

  const shown = {
    ...content,
    page: upright(content.page),
    rules: joined.map(upright),
    shapes: content.shapes.map(upright),
  };
  const unread = unreadPart(
    shown,
    printed,
    blocks.filter((block) => block.isTable),
  );
  return {
    top: markdownOf(paragraphsOf(top, Infinity)),
    bottom: markdownOf(paragraphsOf(bottom, Infinity)),
    body: markdownOf([...withNotes(blocks, [...notes, ...comments]), ...others]),
    unread: unread ?? (annotations.some(isDrawing) ? 'figure' : undefined),
    unfinished: blocks.at(-1)?.table,
  };
}
