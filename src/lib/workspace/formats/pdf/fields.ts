import type { Annotation } from './annotations';
import { bounds, centreY, distance, height, holds, overlapY, width, type Box } from './base/geometry';
import { maxBy } from './base/lists';
import type { Glyph } from './content/types';
import { placeOf, standIn, type Word } from './layout/words';

/** A form field, with its value as text. */
export interface Field extends Box {
  name: string;
  value: string;
}

const EMPTY = '____';
/** Text within this many points of a field may be its label. */
const LABEL_POINTS = 30;

/** What a form field shows. Undefined for other annotations, and for buttons and signatures. */
export function fieldValue(field: Annotation): string | undefined {
  const { fieldType, fieldValue: value, options, textContent } = field;
  if (field.hidden) return undefined;
  if (field.checkBox || field.radioButton) {
    const on = field.checkBox ? field.exportValue : field.buttonValue;
    return value && value !== 'Off' && value === on ? '[x]' : '[ ]';
  }
  if (fieldType !== 'Tx' && fieldType !== 'Ch') return undefined;
  if (field.password) return value ? '••••' : EMPTY;
  const shown = [value ?? []]
    .flat()
    .map((value) => options?.find((option) => option.exportValue === value)?.displayValue ?? value);
  // A field with a format stores 0.15 and draws 15%.
  const [stored, drawn] = [shown.join(', '), textContent?.join(' ') ?? ''];
  return (
    (field.actions?.has('Format') ? drawn || stored : stored || drawn).replace(/\s+/g, ' ').trim() || EMPTY
  );
}

/** Whether a rule belongs to the frame of a field, and so not to a table. */
export function outlines(rule: Box, field: Field): boolean {
  const around = bounds([rule, field]);
  return width(around) < width(field) + 8 && height(around) < height(field) + 8;
}

/** Drops the row of underscores or dots on which a field is laid. */
export function withoutBlanks(glyphs: Glyph[], fields: Field[]): Glyph[] {
  const isFiller = (index: number): boolean => /^[_.…]$/.test(glyphs[index]?.text ?? '');
  return glyphs.filter((glyph, index) => {
    const inRow = fields.length > 0 && isFiller(index) && (isFiller(index - 1) || isFiller(index + 1));
    return !inRow || !fields.some((field) => holds(field, placeOf(glyph)));
  });
}

/** A word with the field's value, on the line of its label. A field that has no label is given its name. */
export function fieldWord(field: Field, words: Word[]): Word {
  const beside = words.filter((word) => overlapY(word, field) > 0.4 * Math.min(height(word), height(field)));
  const nearest = (words: Word[]): Word | undefined =>
    maxBy(words, (word) => -distance(word, field) - (word.top - field.top) / 100);
  const [label, neighbour] = [nearest(beside), nearest(words)];
  const labelled = label || (neighbour && distance(neighbour, field) < LABEL_POINTS);
  const text = labelled || !field.name ? field.value : `${field.name}: ${field.value}`;
  const size = label?.size ?? Math.min(neighbour?.size ?? 10, 12);
  const baseline = label?.baseline ?? Math.min(centreY(field), field.top + size) + 0.3 * size;
  // The word is kept a little inside its field, so that it never touches the text on either side.
  const left = field.left + 0.2 * size;
  const right = Math.max(left + 1, Math.min(field.right - 0.2 * size, left + 0.5 * size * text.length));
  return standIn(
    text,
    { ...field, left, right },
    { baseline, size, order: ((label ?? neighbour)?.order ?? 0) + 0.5 },
  );
}
