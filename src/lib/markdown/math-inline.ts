import type { StateInline } from 'markdown-it';
import { matchAt } from './state';

/** The LaTeX environments that KaTeX knows, and that models write with no dollars around them. */
export const ENVIRONMENT =
  /(?:equation|align(?:ed)?(?:at)?|gather(?:ed)?|split|[dr]?cases|[pbBvV]?matrix|array|CD)\*?/.source;

interface Form {
  /** Stops at the next opener of its kind, so that many openers cost no more than one. */
  pattern: RegExp;
  display: boolean;
  accepts?(tex: string, before: string, after: string): boolean;
}

export interface InlineFormula {
  tex: string;
  display: boolean;
  end: number;
}

const COMMAND = /\\[a-zA-Z]/;
const FUNCTION_NAMES = /\b(?:sin|cos|tan|log|exp|max|min|lim|det|mod|gcd)\b/g;
const ENDS_WHOLE = /[\p{L}\p{N})\]}|!'∞]$/u;

/** What follows the second dollar tells `$5-$10` and `$bar/$baz` from `$n$th` and `$\sim$5`. */
function isNoVariable(tex: string, _: string, after: string): boolean {
  if (/^(?:[\\^]|_[\d{])/.test(tex)) return true;
  if (after.startsWith('(')) return ENDS_WHOLE.test(tex);
  if (!/^(?:[a-zA-Z\d{]|_\w)/.test(after)) return true;
  if (!/^[a-z]/.test(after) || !ENDS_WHOLE.test(tex)) return false;
  return /^(?:th|st|nd|rd|s)\b/.test(after) || /^[\d.]+$|^\p{L}\(|\^/u.test(tex) || COMMAND.test(tex);
}

/** Symbols joined by an operator, and no words. */
function isExpression(tex: string): boolean {
  return (
    /[=<>+*/^(≤≥≠×-]/.test(tex) &&
    ENDS_WHOLE.test(tex) &&
    !/^[=<>+*/]|\p{L}{4}|\p{L}{2} \p{L}{2}/u.test(tex.replace(FUNCTION_NAMES, 'f'))
  );
}

const FORMS: Form[] = [
  { pattern: /\$\$((?:\\[^]|[^\\$`])+)\$\$/y, display: true },
  { pattern: /\$(?![\s$])((?:\\.|[^\\$`\n])+)(?<!\s)\$/y, display: false, accepts: isNoVariable },
  {
    // Padded dollars may as well be prices, as in `5 $ - 10 $`.
    pattern: /\$ ((?:\\.|[^\\$`\n])+) \$(?!\w)/y,
    display: false,
    accepts: (tex, before, after) =>
      COMMAND.test(tex) ||
      (/^[a-zA-Z](?:_\S+)?$/.test(tex) && !/\d ?$/.test(before)) ||
      (isExpression(tex) && (/[a-zA-Z=]/.test(tex) || !(/\d ?$/.test(before) || /^ \d/.test(after)))),
  },
  { pattern: /\\\(((?:[^\\`]|\\[^()])+)\\\)/y, display: false },
  {
    // `\[1\]` and `\[1-3\]` are pairs of escaped brackets.
    pattern: /\\\[((?:[^\\`]|\\[^[\]])+)\\\]/y,
    display: true,
    accepts: (tex) => /[=^_+]/.test(tex) || COMMAND.test(tex) || (/[<>≤≥≠×]/.test(tex) && isExpression(tex)),
  },
  {
    pattern: new RegExp(
      String.raw`(\\begin\{(${ENVIRONMENT})\}(?:(?!\\begin\{\2\})[^\x60])*?\\end\{\2\})`,
      'y',
    ),
    display: true,
  },
];

/** The formula that starts at `position`, if one does. */
export function readFormula(text: string, position: number): InlineFormula | undefined {
  if (text[position] !== '$' && text[position] !== '\\') return undefined;
  for (const { pattern, display, accepts } of FORMS) {
    const [written, content] = matchAt(pattern, text, position) ?? [];
    if (!written || !content) continue;
    const [tex, end] = [content.trim(), position + written.length];
    const before = text.slice(Math.max(0, position - 2), position);
    if (accepts?.(tex, before, text.slice(end, end + 3)) ?? true) return { tex, display, end };
  }
  return undefined;
}

export function inlineMath(state: StateInline, silent: boolean): boolean {
  const formula = readFormula(state.src, state.pos);
  if (!formula || formula.end > state.posMax) return false;
  if (!silent) state.push(formula.display ? 'math_display' : 'math', '', 0).content = formula.tex;
  state.pos = formula.end;
  return true;
}
