import { BuilderElement, type ParagraphChild } from 'docx';
import { latexToMath } from 'docx/math';
import katex from 'katex';
import { katexOptions } from '$lib/markdown/katex-options';
import { numbered, wrapped } from './display-formula';
import { PortableEquation } from './portable-equation';

const COMMAND = /\\(?:[a-zA-Z]+|[^])/g;
/** An argument in braces, with up to two levels of braces inside it. */
const ARGUMENT = String.raw`\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`;
const ALIGNED =
  /\\begin\{(align(?:ed)?(?:at)?\*?|split)\}(?:(?<=at\*?\})\s*\{\s*\d+\s*\})?([^]*?)\\end\{\1\}/g;

const withArgument = (names: string): RegExp => new RegExp(String.raw`\\(?:${names})${ARGUMENT}`, 'g');

/** What KaTeX draws, in terms that the library knows and that all word processors show alike. */
const REWRITES: [RegExp, string][] = [
  [withArgument('[Bb]raket'), String.raw`\left\langle $1\right\rangle `],
  [withArgument('[Bb]ra'), String.raw`\left\langle $1\right|`],
  [withArgument('[Kk]et'), String.raw`\left|$1\right\rangle `],
  [withArgument('[Ss]et'), String.raw`\left\{$1\right\}`],
  [withArgument('math[lrc]lap|[lrc]lap'), '{$1}'],
  [withArgument('colorbox'), String.raw`\text`],
  [/\\arg(min|max)(?![a-zA-Z])/g, String.raw`\operatorname*{arg$1}`],
  // LibreOffice ignores the alphabet of a letter, so the sets of numbers get their own characters.
  ...Object.entries({ C: 'ℂ', N: 'ℕ', Q: 'ℚ', R: 'ℝ', Z: 'ℤ' }).map(([letter, sign]): [RegExp, string] => [
    new RegExp(String.raw`\\mathbb\s*\{${letter}\}`, 'g'),
    ` ${sign}`,
  ]),
  // Only newer versions of Word understand its own signs for alignment and for an equation's number.
  [withArgument(String.raw`tag\*`), String.raw`\qquad\text{$1}`],
  [withArgument('tag'), String.raw`\qquad\text{($1)}`],
  [ALIGNED, String.raw`\begin{array}{${'rl'.repeat(8)}}$2\end{array}`],
];

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const drawn = (tex: string, display: boolean): string =>
  katex.renderToString(tex, { ...katexOptions(tex, display), output: 'mathml' });

/** The library lacks many of KaTeX's rarer signs, so KaTeX is asked what each one is. */
function knownFormOf(command: string): string {
  if (command === '\\not' || attempt(() => latexToMath(command))) return command;
  const mathml = attempt(() => drawn(command, false));
  if (!mathml) return command;
  const text = mathml
    .replace(/<annotation.*|<[^>]*>|\u2061/gs, '')
    .replace('&lt;', '<')
    .replace('&gt;', '>');
  if (mathml.includes('"double-struck"')) return String.raw`\mathbb{${text}}`;
  return /^[a-z]+$/i.test(text) ? String.raw`\operatorname{${text}}` : ` ${text} `;
}

/** The place of a formula that has its paragraph to itself. */
interface Display {
  /** The width of the line, in ems. */
  room: number;
  nextNumber: () => number;
}

/** A formula as an equation that Word can edit. Undefined if it has an error, or uses what Word's equations lack. */
export function equationOf(tex: string, display?: Display): ParagraphChild | undefined {
  if (!attempt(() => drawn(tex, true))) return undefined;
  const rewritten = REWRITES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    display ? wrapped(numbered(tex, display.nextNumber), display.room) : tex,
  );
  const children =
    attempt(() => latexToMath(rewritten)) ??
    attempt(() => latexToMath(rewritten.replace(COMMAND, knownFormOf)));
  if (!children) return undefined;
  const equation = new PortableEquation({ children });
  if (!display) return equation;
  // The library has no class for an equation on a line of its own.
  return new BuilderElement({ name: 'm:oMathPara', children: [equation] }) as unknown as ParagraphChild;
}
