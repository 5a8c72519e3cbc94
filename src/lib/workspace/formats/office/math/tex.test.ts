import katex from 'katex';
import { expect, test } from 'vitest';
import { math, mathRun } from '../../../../../../tests/support/samples/office/drawings';
import { parseXml } from '../xml';
import { writeMath } from './tex';

async function* chunksOf(xml: string) {
  yield new TextEncoder().encode(xml);
}

const value = (name: string, text: string) => `<m:${name} m:val="${text}"/>`;
const cells = (...texts: string[]) => texts.map((text) => `<m:e>${mathRun(text)}</m:e>`).join('');

test.each([
  [String.raw`\alpha x\le5\%`, mathRun('αx≤5%')],
  [String.raw`{ab}_{i}^{2}`, math('sSubSup', { e: 'ab', sub: 'i', sup: '2' })],
  [String.raw`{}_{6}^{14}C`, math('sPre', { sub: '6', sup: '14', e: 'C' })],
  [String.raw`\sqrt[3]{x}`, math('rad', { deg: '3', e: 'x' })],
  [String.raw`\sum_{k=0}^{n}{k}`, math('nary', { sub: 'k=0', sup: 'n', e: 'k' }, value('chr', '∑'))],
  [String.raw`\int{x}`, math('nary', { sub: '', sup: '', e: 'x' })],
  [
    String.raw`\left({n \atop k}\right)`,
    math('d', { e: math('f', { num: 'n', den: 'k' }, value('type', 'noBar')) }),
  ],
  [
    String.raw`\left\langle a|b\right.`,
    `<m:d><m:dPr>${value('begChr', '⟨')}${value('endChr', '')}</m:dPr>${cells('a', 'b')}</m:d>`,
  ],
  [
    String.raw`\lim_{n\to\infty}{a}`,
    math('func', { fName: math('limLow', { e: 'lim', lim: 'n→∞' }), e: 'a' }),
  ],
  [String.raw`\hat{x}\vec{v}`, math('acc', { e: 'x' }) + math('acc', { e: 'v' }, value('chr', '\u20d7'))],
  [
    String.raw`\overline{z}\underbrace{y}`,
    math('bar', { e: 'z' }, value('pos', 'top')) + math('groupChr', { e: 'y' }),
  ],
  [
    String.raw`\begin{matrix}1 & 2 \\ 3 & 4\end{matrix}`,
    `<m:m><m:mr>${cells('1', '2')}</m:mr><m:mr>${cells('3', '4')}</m:mr></m:m>`,
  ],
  [
    String.raw`\begin{aligned}a&=1 \\ b&=2\end{aligned}`,
    `<m:eqArr>${cells('a&amp;=1', 'b&amp;=2')}</m:eqArr>`,
  ],
  [
    String.raw`\text{if \$1 }\mathbb{R}`,
    mathRun('if $1 ', '<m:nor/>') + mathRun('R', value('scr', 'double-struck')),
  ],
  [String.raw`\cancel{1}2`, '<m:r><w:del><m:t>1</m:t></w:del></m:r><m:r><w:ins><m:t>2</m:t></w:ins></m:r>'],
])('writes %s, which KaTeX accepts', async (tex, content) => {
  expect(writeMath(await parseXml('', chunksOf(`<m:oMath>${content}</m:oMath>`)))).toBe(`$${tex}$`);
  expect(() => katex.renderToString(tex)).not.toThrow();
});
