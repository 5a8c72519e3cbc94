/** The text that an AI Action is about, and how a replacement goes back in its place. */
import { hasMixedLineEnds, withMixedLineEnds } from '$lib/agent/tools/mixed-line-ends';
import { inStyleOf } from '$lib/agent/tools/text-edits';
import { usesCrlf } from '$lib/base/text';
import type { ActionTarget } from '$lib/domain/conversation/events';
import { languageOf } from '$lib/domain/file-kinds';
import { readTable } from '$lib/workspace/formats/data/table';
import type { Original } from './check-replacement';
import type { Intent } from './intent';

type File = Parameters<typeof languageOf>[0];
type Range = ActionTarget['range'];

export function originalOf(file: File, content: string, range: Range, intent: Intent): Original {
  const { from = 0, to = content.length } = range ?? {};
  const [before, text, after] = [content.slice(0, from), content.slice(from, to), content.slice(to)];
  return { before, text, after, intent, prose: languageOf(file).category === 'prose' };
}

/** The header of the CSV or Markdown table in which a selection starts, if it lies above the selection. */
export function tableHeaderAbove(file: File, content: string, range: Range): string | undefined {
  const lines = content
    .slice(0, range?.from ?? 0)
    .split(/\r?\n/)
    .slice(0, -1);
  if (languageOf(file).id !== 'csv') {
    const table = lines.slice(lines.findLastIndex((line) => !line.includes('|')) + 1);
    return /^[\s|:-]+$/.test(table[1] ?? '') ? table.slice(0, 2).join('\n') : undefined;
  }
  try {
    return lines[readTable(content).header.line - 1]?.replace(/^\uFEFF/, '');
  } catch {
    // A model can still be asked about a malformed table.
    return undefined;
  }
}

/** The file's content with the replacement in it. */
export function withReplacement(content: string, range: Range, replacement: string): string {
  if (!range) return inStyleOf(content, replacement);
  const { from, to } = range;
  // Models trim what they quote, so the white space around the selection is kept from the file.
  const selected = content.slice(from, to);
  const start = to - selected.trimStart().length;
  const end = from + selected.trimEnd().length;
  const indent = /^[ \t]*$/.exec(content.slice(content.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
  // If the selection began with indentation and the replacement does not, the model has dedented every line.
  const lostIndent = start > from && /^\S/.test(replacement) ? indent : '';
  const lines = replacement.split('\n').map((line) => line && lostIndent + line);
  const body = lines.join(usesCrlf(content) ? '\r\n' : '\n');
  const replaced = content.slice(0, start) + body.trim() + content.slice(end);
  return hasMixedLineEnds(content) ? withMixedLineEnds(content, replaced) : replaced;
}
