import { markdownTable } from '../markdown';
import { applyAnnotations, boxOf, isDrawing, type Annotation } from './annotations';
import {
  bounds,
  centreY,
  height,
  holds,
  overlapX,
  overlapY,
  turn,
  type Box,
  type Matrix,
} from './base/geometry';
import { groupBy, maxBy, median, splitWhere } from './base/lists';
import { markStrikes, withDrawnSigns, withRoots, withUnderscores } from './content/drawn-marks';
import { splitHidden } from './content/hidden-text';
import type { Glyph, PageContent } from './content/types';
import { fieldValue, fieldWord, outlines, withoutBlanks, type Field } from './fields';
import { unreadPart } from './figures';
import { alignedTables } from './layout/aligned-tables';
import { regionsOf } from './layout/columns';
import { joinFractions } from './layout/fractions';
import { inlineMarkdown, unwrap } from './layout/inline';
import { commonSize, isNumeric, linesOf, type Block, type Line } from './layout/lines';
import { splitEdges, splitMarginNotes } from './layout/margins';
import { paragraphsOf } from './layout/paragraphs';
import { joinRules, ruledTables } from './layout/ruled-tables';
import { markVerticalText } from './layout/vertical';
import { standIn, wordsOf, type Table, type Word } from './layout/words';

export interface PageText {
  /** The lines that stand apart at the top and at the bottom, which may be a header and a footer. */
  top: string;
  bottom: string;
  body: string;
  unread?: 'scan' | 'figure';
  /** The table that ends the page, which the next page may carry on. */
  unfinished?: Table;
}

/** A page with more lines than this is a drawing, and is not searched for tables. */
const MAX_RULES = 2000;

interface TextBlock extends Block {
  table?: Table;
}

/** A table that carries on from the page before gets that one's header, unless it has its own. */
function withHeader(table: Table, unfinished?: Table): Table {
  const hasData = (row: string[] = []): boolean =>
    row.some((cell) => isNumeric(cell) && !/^\D*(?:19|20)\d\d$/.test(cell));
  const sameColumns =
    unfinished?.columns.length === table.columns.length &&
    unfinished.columns.every(({ left }, index) => Math.abs(left - (table.columns[index]?.left ?? 0)) < 2);
  if (!sameColumns || hasData(unfinished.rows[0]) || !hasData(table.rows[0])) return table;
  return { columns: table.columns, rows: [...unfinished.rows.slice(0, 1), ...table.rows] };
}

function blocksOf(words: Word[], rules: Box[], bodySize: number, unfinished?: Table): TextBlock[] {
  return regionsOf(words).flatMap((lines, region) => {
    const carried = region === 0 ? unfinished : undefined;
    const aligned = alignedTables(lines, rules, carried);
    const byLine = new Map(aligned.flatMap((table) => table.lines.map((line) => [line, table] as const)));
    const tableOf = (line: Line): Table | undefined => byLine.get(line) ?? line.words[0]?.table;
    return splitWhere(lines, (a, b) => tableOf(a) !== tableOf(b)).flatMap((run, index): TextBlock[] => {
      const found = tableOf(run[0] as Line);
      if (!found) return paragraphsOf(run, bodySize);
      const table = index <= 1 ? withHeader(found, carried) : found;
      return [{ ...bounds(run), markdown: markdownTable(table.rows), table }];
    });
  });
}

/** Puts each note after the block that it stands beside, or else after the nearest. */
function withNotes(blocks: Block[], notes: Block[]): Block[] {
  const nearness = (block: Box, note: Box): number =>
    Math.min(0, overlapX(block, note)) + 10 * Math.min(0, overlapY(block, { ...note, bottom: note.top + 8 }));
  const byBlock = groupBy(notes, (note) => maxBy(blocks, (block) => nearness(block, note)));
  return [
    ...blocks.flatMap((block) => [block, ...(byBlock.get(block) ?? [])]),
    ...(byBlock.get(undefined) ?? []),
  ];
}

/** One note for each passage of hidden text, placed on the page turned by `angle`. */
function hiddenNotes(glyphs: Glyph[], angle: number): Block[] {
  return [...groupBy(glyphs, (glyph) => glyph.angle)].flatMap(([own, group]) =>
    splitWhere(linesOf(wordsOf(group)), (a, b) => b.top - a.bottom > 0.8 * a.size).map((lines) => ({
      ...turn(bounds(lines), angle - own),
      markdown: `[Hidden: ${unwrap(lines.map(inlineMarkdown))}]`,
    })),
  );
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
  const tableWords = tables.map(({ columns, rows, words, ...box }): Word => {
    const like = {
      baseline: box.top,
      size: commonSize(words),
      order: median(words.map((word) => word.order)),
    };
    return { ...standIn('', box, like), ...box, table: { columns, rows } };
  });
  return [...words.filter((word) => !taken.has(word)), ...tableWords];
}

/** Reads one page. It is turned so that most of its text is upright, and text at other angles follows at the end. */
export function pageText(
  drawn: PageContent,
  annotations: Annotation[],
  transform: Matrix,
  unfinished?: Table,
): PageText {
  const { visible, hidden } = splitHidden(drawn.glyphs);
  const content = { ...drawn, glyphs: visible };
  markVerticalText(content.glyphs);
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

  const shapes = content.shapes.filter((shape) => !fields.some((field) => holds(field, shape)));
  const completed = withDrawnSigns(
    withRoots(withUnderscores(content.glyphs, drawnRules), drawnRules),
    shapes,
  );
  const glyphs = withoutBlanks(completed, fields);
  const byAngle = groupBy(glyphs, (glyph) => glyph.angle);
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
    shapes: shapes.map(upright),
  };
  // A line such as "Continued overleaf" may follow a table that is not finished.
  const last = blocks.slice(-2).findLast((block) => block.table);
  const unread = unreadPart(
    shown,
    printed,
    blocks.filter((block) => block.table),
  );
  return {
    top: markdownOf(paragraphsOf(top, Infinity)),
    bottom: markdownOf(paragraphsOf(bottom, Infinity)),
    body: markdownOf([
      ...withNotes(blocks, [...notes, ...hiddenNotes(hidden, angle), ...comments]),
      ...others,
    ]),
    unread: unread ?? (annotations.some(isDrawing) ? 'figure' : undefined),
    unfinished: last && shown.page.bottom - last.bottom < height(shown.page) / 4 ? last.table : undefined,
  };
}
