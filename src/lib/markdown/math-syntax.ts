import type { Tokens } from 'marked';

export interface MathToken extends Tokens.Generic {
  type: 'math';
  tex: string;
  display: boolean;
}

const INLINE_FORMS = [
  /\$\$((?:\\[^]|[^\\$`])+)\$\$/,
  // Dollars hug a formula. A digit or a shell variable after the second one makes both literal.
  /\$(?![\s$])((?:\\.|[^\\$`\n])+)(?<!\s)\$(?![\dA-Z_{])/,
  // Padded dollars need a TeX command between them.
  /\$ (?=[^$\n]*\\[a-zA-Z])([^$`\n]+) \$(?!\w)/,
  /\\\(((?:[^\\`]|\\[^()])+)\\\)/,
  // Without an operator, `\[1\]` is a pair of escaped brackets.
  /\\\[(?=[^\]]{0,200}(?:[=^_+]|\\[a-zA-Z]))((?:[^\\`]|\\[^[\]])+)\\\]/,
];
const INLINE = INLINE_FORMS.map((form) => form.source).join('|');
const LEADING_INLINE = new RegExp(`^(?:${INLINE})`);

/** Every inline formula of a text. */
export const INLINE_MATH = new RegExp(INLINE, 'g');

// A displayed formula fills its lines and holds no blank one, so a stray opener cannot swallow a reply.
const BODY = /(?:(?!\$\$|\\[[\]]|\n[ \t]*\n)(?:[^\\]|\\.|\\(?=\n)))/.source;
const DISPLAY = new RegExp(String.raw`^ {0,3}(?:\$\$(${BODY}+)\$\$|\\\[(${BODY}+)\\\])[ \t]*(?:\n|$)`);
const UNFINISHED = new RegExp(String.raw`^ {0,3}(?:\$\$|\\\[)${BODY}*\\?$`);

function mathToken(match: RegExpExecArray | null, display: boolean): MathToken | undefined {
  if (!match) return undefined;
  return { type: 'math', raw: match[0], tex: match.slice(1).join('').trim(), display };
}

export function readInlineMath(source: string): MathToken | undefined {
  return mathToken(LEADING_INLINE.exec(source), source.startsWith('$$') || source.startsWith('\\['));
}

export function readDisplayMath(source: string): MathToken | undefined {
  return mathToken(DISPLAY.exec(source), true);
}

/** Whether all of `source` is the beginning of a displayed formula. */
export function isUnfinishedMath(source: string): boolean {
  return UNFINISHED.test(source);
}
