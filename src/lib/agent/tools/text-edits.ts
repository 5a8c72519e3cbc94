import { excerpt, usesCrlf, withLf } from '$lib/base/text';
import { hasMixedLineEnds, withMixedLineEnds } from './mixed-line-ends';
import { replaceLookAlike } from './near-match';

export interface TextEdit {
  old_text: string;
  new_text: string;
}

/** Gives a model's text the line ends of the file that it goes into. */
function withLineEndsOf(file: string, text: string): string {
  return usesCrlf(file) ? text.replace(/\r?\n/g, '\r\n') : text;
}

/** A rewrite that keeps the file's byte order mark, line ends and final newline, or lack of one. */
export function inStyleOf(file: string, rewrite: string): string {
  if (!file || !rewrite) return rewrite;
  const ended = rewrite.endsWith('\n') ? rewrite : `${rewrite}\n`;
  const text = withMarkOf(file, file.endsWith('\n') ? ended : rewrite.replace(/\r?\n$/, ''));
  return hasMixedLineEnds(file) ? withMixedLineEnds(file, text) : withLineEndsOf(file, text);
}

function withMarkOf(file: string, text: string): string {
  return text && file.startsWith('\ufeff') && !text.startsWith('\ufeff') ? `\ufeff${text}` : text;
}

/** Applies edits in order, all or nothing. Each must match exactly one place, typography aside. */
export function applyEdits(file: string, edits: TextEdit[]): string {
  if (!hasMixedLineEnds(file)) return withMarkOf(file, replaceEach(file, edits));
  const plain = edits.map((edit) => ({ old_text: withLf(edit.old_text), new_text: withLf(edit.new_text) }));
  return withMixedLineEnds(file, withMarkOf(file, replaceEach(withLf(file), plain)));
}

function replaceEach(file: string, edits: TextEdit[]): string {
  return edits.reduce((text, edit, index) => {
    const wanted = withLineEndsOf(file, edit.old_text);
    const at = text.indexOf(wanted);
    const isUnique = at >= 0 && (text === '' || (wanted !== '' && !text.includes(wanted, at + 1)));
    const replacement = withLineEndsOf(file, edit.new_text);
    if (isUnique) return text.slice(0, at) + replacement + text.slice(at + wanted.length);
    const edited = at < 0 ? replaceLookAlike(text, wanted, replacement) : undefined;
    if (edited !== undefined) return edited;
    throw new Error(`Nothing was changed. Edit ${index + 1}: ${mismatch(text, wanted)}`);
  }, file);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** The first of the lines that have most of a text's words, if that is at least half of them. */
function closestLine(lines: string[], text: string): number {
  const wanted = wordsOf(text);
  const scores = lines.map((line) => [...wordsOf(line)].filter((word) => wanted.has(word)).length);
  const best = scores.reduce((most, score) => Math.max(most, score), 1);
  return best * 2 >= wanted.size ? scores.indexOf(best) : -1;
}

function mismatch(text: string, wanted: string): string {
  if (wanted === '') return 'old_text is empty. Quote the text that new_text should replace or stand beside.';
  const count = text.split(wanted).length - 1;
  if (count > 0)
    return `old_text matches ${Math.max(count, 2)} places. Add neighbouring lines so that it matches one.`;
  const firstLine = wanted.trim().split('\n', 1)[0]?.trim() ?? '';
  const lines = text.split('\n');
  const exact = lines.findIndex((line) => line.includes(firstLine));
  const near = exact < 0 ? closestLine(lines, firstLine) : exact;
  if (near < 0)
    return `old_text was not found: "${excerpt(wanted, 60)}". Read the file, and copy the text exactly.`;
  const quoted = lines.slice(near, near + Math.min(wanted.split('\n').length, 20)).join('\n');
  return `old_text was not found. Copy it exactly, with its indentation. From line ${near + 1} the file reads:\n${quoted}`;
}
