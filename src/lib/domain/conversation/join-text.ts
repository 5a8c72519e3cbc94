/** Joins a text that was cut to its continuation, which a model seldom starts at the very next character. */
import { findLanguage, isSameLanguage } from '../file-kinds';
import { afterRepeat, lastLineOf, lastWordsOf } from './overlap';

interface Fence {
  marker: string;
  language: string;
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;
/** A short line such as "Continuing where I left off:". It is dropped only if a repeat or a reopened block follows. */
const PREAMBLE =
  /^(?=.{0,60}\b(?:continu(?:ing|ed|e|ation)|left off|the rest|cut off)\b).{1,120}[:.…)*_]\n+/i;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)]) +\S/;
/** A text this long that was written before is no coincidence. */
const LONG_REPEAT = 80;

/**
 * The whole text, without what `rest` repeats or opens a second time. Where that is in doubt, both are kept.
 * A `rest` that is still arriving shows nothing while it could be a repeat.
 */
export function joinText(start: string, rest: string, { arriving = false } = {}): string {
  if (arriving && !rest.trim()) return start;
  if (!start.trim() || !rest) return start + rest;
  const fence = openFence(start);
  if (fence && (arriving ? /^\s*[`~]{1,9}\w*$/ : /^\s*[`~]{3,9}\w+$/).test(rest)) return start;

  const unprefaced = PREAMBLE.test(rest.trimStart()) ? rest.trimStart().replace(PREAMBLE, '') : rest;
  const reopened = fence
    ? inReopenedFence(start, unprefaced, fence, arriving)
    : inReopenedBlock(start, unprefaced);
  const body = reopened ?? rest;
  for (const text of new Set([rest, unprefaced, body, body.replace(/^\s*(?:\.{3}|…)/, '')])) {
    const news = afterRepeat(start, text);
    if (news !== undefined) return news.trim() ? start.trimEnd() + news : start + news.slice(gapAfter(start));
  }
  const said = body.trim();
  if ((arriving || said.length >= LONG_REPEAT) && start.includes(said)) return start;
  if (said.includes(' ') && lastWordsOf(start).startsWith(body)) return start;
  return fence ? joinCode(start, body, fence, reopened !== undefined) : joinProse(start, body);
}

function gapAfter(text: string): number {
  return text.length - text.trimEnd().length;
}

function fenceOf(line: string): Fence | undefined {
  const [, marker, language = ''] = FENCE.exec(line) ?? [];
  return marker ? { marker, language } : undefined;
}

/** The code block that a text ends in. */
export function openFence(text: string): Fence | undefined {
  let open: Fence | undefined;
  for (const line of text.split('\n')) {
    const fence = fenceOf(line);
    if (!open) open = fence;
    else if (fence?.marker.startsWith(open.marker) && !fence.language) open = undefined;
  }
  return open;
}

function firstLineOf(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}

/** What follows the fence with which `rest` opens the block again. A bare fence may be the block's end instead. */
function inReopenedFence(start: string, rest: string, open: Fence, arriving: boolean): string | undefined {
  const [first = '', ...lines] = rest.trimStart().split('\n');
  const fence = fenceOf(first);
  if (!fence) return undefined;
  const code = lines.join('\n');
  const repeats = afterRepeat(start, code) !== undefined;
  if (fence.language) {
    const isSame = isSameLanguage(open.language, fence.language);
    return repeats || isSame || (!open.language && fence.marker === open.marker) ? code : undefined;
  }
  const next = lines.map(fenceOf).find(Boolean);
  const closesLater = next?.language === '' && openFence(code) !== undefined;
  // Until a reply has ended, a fence that seems to close this block may be opening another.
  return repeats || (closesLater && !arriving) ? code : undefined;
}

/** What follows the head of a table, or the start of a formula, that `start` is still in. */
function inReopenedBlock(start: string, rest: string): string | undefined {
  const block = start.slice(start.lastIndexOf('\n\n') + 1);
  const [titles = '', rule = '', ...rows] = rest.trimStart().split('\n');
  const lines = block.split('\n');
  const head = lines.indexOf(titles);
  if (isTableRule(rule) && head >= 0 && head < lines.length - 2) return rows.join('\n');

  const [opener, mark] = /^\s*(\$\$|\\\[)\n?/.exec(rest) ?? [];
  if (!opener) return undefined;
  const formula = rest.slice(opener.length);
  if (mark !== '$$') return block.lastIndexOf('\\[') > block.lastIndexOf('\\]') ? formula : undefined;
  const isOpen = (text: string): boolean => text.split('$$').length % 2 === 0;
  const goesOn = afterRepeat(start, formula) !== undefined || (isOpen(formula) && !/^\s*\n/.test(formula));
  return isOpen(block) && goesOn ? formula : undefined;
}

function isTableRule(line: string): boolean {
  return line.includes('|') && line.includes('-') && !/[^\s|:-]/.test(line);
}

function joinCode(start: string, rest: string, open: Fence, reopened: boolean): string {
  const line = lastLineOf(start);
  const next = firstLineOf(rest);
  const fence = fenceOf(firstLineOf(rest.trimStart()));
  const ended = line.trim() ? `${start}\n` : start;
  // A block in another language follows one that the model took to be closed.
  if (fence?.language && fence.marker === open.marker && !/^(?:md|markdown)$/i.test(open.language))
    return `${ended}${open.marker}\n\n${rest.trimStart()}`;
  if (!line.trim())
    return (reopened && /^[ \t]/.test(rest) ? start.slice(0, -line.length || undefined) : start) + rest;
  if (!next.trim()) return start + rest;

  const startsLine = fenceOf(line)
    ? reopened || (!!findLanguage(open.language) && !findLanguage(open.language + next.trim()))
    : !!fence ||
      beginsAlike(line, next) ||
      /[:;{]\n(?: {2}|\t)/.test(`${line.at(-1)}\n${next}`) ||
      (reopened && /\n(?: {2}|\t)|[;{})\]\d]\n[a-z_}]/i.test(`${line.at(-1)}\n${next}`));
  return (startsLine ? ended : start) + rest;
}

/** Two such lines are neighbours, or two wordings of one line. Neither goes on from the other. */
function beginsAlike(line: string, next: string): boolean {
  const opening = line.trimStart().slice(0, 10);
  if (line === next && line.length > 3) return true;
  return opening.length === 10 && /\p{L}/u.test(opening) && next.startsWith(opening);
}

/** Models and servers drop the white space that a reply starts with, so it is put back where it plainly was. */
function joinProse(start: string, continuation: string): string {
  const rest = continuation.replace(/^(?:\.{3}|…)(?= ?\p{L})/u, '');
  const line = lastLineOf(start);
  const next = firstLineOf(rest);
  if (!line.trim() || !/^\S/.test(next)) return start + rest;
  if (fenceOf(line) || (/[^#`\s]/.test(line) && (fenceOf(next) || /^#{2,6} /.test(next))))
    return `${start}\n\n${rest}`;
  const isNextRow = /^\s*\|.*\|\s*$/.test(line) && next.startsWith('|');
  const isNextItem =
    LIST_ITEM.test(next) && (/[.:]$/.test(line) || (LIST_ITEM.test(line) && /\p{L}$/u.test(line)));
  if (isNextRow || isNextItem || beginsAlike(line, next)) return `${start}\n${rest}`;
  return start + (lacksSpace(start, rest) ? ' ' : '') + rest;
}

/** Between two letters the cut may be inside a word. It is not if the text uses both parts as words, and never the whole. */
function lacksSpace(start: string, rest: string): boolean {
  const line = lastLineOf(start);
  const [end = ''] = /\S*$/.exec(line.slice(-100)) ?? [];
  if (line.split(/[`$]/).length % 2 === 0 || /[/\\]/.test(end)) return false;
  if (/[a-z]{2}(?:[.!?:]\n[A-Z][a-z ]|[,;]\n[A-Za-z])/.test(`${end}\n${rest.slice(0, 2)}`)) return true;
  const [first] = /^[a-z]+/i.exec(rest) ?? [];
  if (!first || !/^[a-z]{2,}$/i.test(end) || first.length < 2) return false;
  const words = new Set(
    `${start.slice(0, -end.length)} ${rest.slice(first.length)}`.toLowerCase().match(/\p{L}+/gu),
  );
  const isWord = (word: string): boolean => words.has(word.toLowerCase());
  return isWord(end) && isWord(first) && !isWord(end + first);
}
