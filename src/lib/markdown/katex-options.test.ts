import katex from 'katex';
import { expect, it } from 'vitest';
import { katexOptions } from './katex-options';
import { LIMITS } from './limits';

const typeset = (tex: string) => katex.renderToString(tex, katexOptions(tex, true));

it.each([
  '\\def\\sq#1{#1^2} \\sq{x}',
  '\\newcommand{\\sq}[1]{#1 \\cdot #1} \\sq{x}',
  '\\begin{alignedat}{2} a &= b & c &= d \\end{alignedat} \\label{one}',
])('typesets %s', (tex) => {
  expect(typeset(tex)).toContain('<math');
});

it('typesets a formula of the greatest length', () => {
  expect(typeset('1'.repeat(LIMITS.formula))).toContain('<math');
});

it.each([
  [
    'repeats its parameter',
    `\\newcommand{\\a}[1]{${'#1\\def\\z{}'.repeat(4)}}\\a{\\a{\\a{${'1'.repeat(1000)}}}}`,
  ],
  ['is used many times', `\\def\\a{${'1'.repeat(2000)}}${'\\a'.repeat(40)}`],
])('refuses a formula that grows huge, because a macro %s', (_, tex) => {
  expect(() => typeset(tex)).toThrow('too long');
});

it.each(['{1000}', '{1 0{0}0}', '\\n', '{\\n}'])(
  'refuses %s columns, which KaTeX would make one by one',
  (count) => {
    expect(() => typeset(`\\def\\n{1000}\\begin {alignedat}${count} a \\end{alignedat}`)).toThrow('columns');
  },
);

it('refuses columns that are asked for under another name', () => {
  expect(() => typeset('\\def\\e{edat}\\begin{align\\e}{1000} a \\end{align\\e}')).toThrow();
  expect(() => typeset('\\let\\b\\begin\\b{aligned at}{1000} a \\end{aligned at}')).toThrow();
});
