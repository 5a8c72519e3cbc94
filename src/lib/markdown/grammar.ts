import MarkdownIt, { type StateBlock, type StateInline } from 'markdown-it';
import { filePath, isDataImage, spacedFileAddress, webAddress } from './addresses';
import { bareLink, CJK } from './bare-links';
import { fence } from './fences';
import { footnote, footnoteReference } from './footnotes';
import { LIMITS } from './limits';
import { displayMath } from './math-block';
import { inlineMath } from './math-inline';
import { contextOf, indentAt } from './state';
import { table } from './tables';

/** Keeps content that is nested too deeply as plain source. The library's own limit would drop it. */
function tooDeep(state: StateBlock, start: number, end: number): boolean {
  if (state.level < LIMITS.depth) return false;
  let line = start + 1;
  while (line < end && (state.isEmpty(line) || indentAt(state, line) >= 0)) line++;
  state.line = line;
  const token = state.push('source', '', 0);
  token.content = state.getLines(start, line, state.blkIndent, false);
  return true;
}

/**
 * Limits lazy continuation lines, which continue a quote without a `>`. Each quote scans all such lines ahead of it,
 * which can take quadratic time. Once a text has used up its budget, a quote ends at such a line.
 */
function tooLazy(state: StateBlock, _line: number, _end: number, silent: boolean): boolean {
  return silent && state.parentType === 'blockquote' && contextOf(state).lazyLines-- <= 0;
}

/** CommonMark wants a space beside `**「…」**`, and these scripts are written without spaces. */
class InlineState extends MarkdownIt.StateInline {
  override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline['scanDelims']> {
    const run = super.scanDelims(start, canSplitWord);
    const [before = ' ', after = ' '] = [this.src[start - 1], this.src[start + run.length]];
    if (!canSplitWord || run.length < 2 || !CJK.test(before + after)) return run;
    return { length: run.length, can_open: /\S/.test(after), can_close: /\S/.test(before) };
  }
}

/** GitHub's Markdown, adapted to what models write. Every rule takes time in proportion to the text. */
export const grammar = new MarkdownIt({ html: true, maxNesting: LIMITS.depth + 2 });

// A link to any other address stays as it was typed.
grammar.validateLink = (href) =>
  href.startsWith('#') || isDataImage(href) || Boolean(webAddress(href) ?? filePath(href));
grammar.normalizeLink = grammar.normalizeLinkText = (href) => href;

const { parseLinkDestination } = grammar.helpers;
grammar.helpers = {
  ...grammar.helpers,
  parseLinkDestination(text, start, end) {
    const address = spacedFileAddress(text, start, end);
    if (!address) return parseLinkDestination(text, start, end);
    return { ok: true, pos: start + address.length, str: grammar.utils.unescapeAll(address) };
  },
};

const interrupts = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };
const { block, inline } = grammar;
block.ruler.disable('table');
block.ruler.before('code', 'too_deep', tooDeep);
block.ruler.at('fence', fence, interrupts);
block.ruler.after('fence', 'display_math', displayMath, interrupts);
block.ruler.before('reference', 'footnote', footnote, interrupts);
block.ruler.after('heading', 'model_table', table, { alt: ['paragraph', 'reference'] });
block.ruler.after('heading', 'too_lazy', tooLazy, { alt: ['blockquote'] });

/** How many lines the formula at the start of a text fills. It is zero if there is none. */
export function linesOfFormula(text: string): number {
  const state = new block.State(text, grammar, {}, []);
  return displayMath(state, 0, state.lineMax, false) ? state.line : 0;
}

inline.State = InlineState;
inline.ruler.at('linkify', bareLink);
inline.ruler.before('escape', 'math', inlineMath);
inline.ruler.before('link', 'footnote_reference', footnoteReference);
