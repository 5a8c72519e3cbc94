/** Finds formulas, and raised or lowered text. A formula becomes a `data` element that holds its TeX. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { scripted, texText } from '$lib/markdown/write-math';
import { attribute, element, elementsIn, replace, styleOf, text } from './elements';

const FORMULA_SOURCE = /^(\$\$?)([^]+)\1$/;
/** Anything longer, such as "citation needed", is a remark and not an exponent or an index. */
const SCRIPT = /^\S{1,12}$/;

function formula(tex: string, fence = '$'): Element {
  return element('data', [text(tex.replace(/\s+/g, ' ').trim())], { dataFormula: fence });
}

/** The TeX for MathML that came without its source. Its bare text would turn ½ into 12. */
function texOf(node: Element): string {
  const parts = node.children.filter((child) => child.type === 'element').map(texOf);
  const [first = '', second = '', third = ''] = parts;
  switch (node.tagName) {
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
      return `{${first}}^{${second}}`;
    case 'msub':
      return `{${first}}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `{${first}}_{${second}}^{${third}}`;
    case 'mover':
      return `\\overset{${second}}{${first}}`;
    case 'munder':
      return `\\underset{${second}}{${first}}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    case 'semantics':
      return first;
  }
  if (parts.length > 0) return parts.join('');
  // These operators are invisible, and only say that neighbours are multiplied, for example.
  const token = toString(node).replace(/[\u2061-\u2064]/g, '');
  return /\p{L}.*\p{L}|[{}#$%&_\\^~`]/su.test(token) ? texText(token) : token;
}

/** KaTeX, Wikipedia and most MathML keep a formula's TeX beside its drawing. */
export function restoreFormula(node: Element): void {
  const classes = attribute(node, 'className');
  // Easel's replies and exported pages copy a formula as its source.
  const [, fence, copied] =
    (/^(?:formula|copied)$/.test(classes) && FORMULA_SOURCE.exec(toString(node))) || [];
  if (copied) return replace(node, formula(copied, fence));
  if (node.tagName !== 'math' && !/(?:^| )(?:katex|katex-display|mwe-math-element)(?: |$)/.test(classes))
    return;
  const math = [node, ...elementsIn(node)].find(({ tagName }) => tagName === 'math');
  if (!math) return;
  const source = elementsIn(math).find(
    (each) => each.tagName === 'annotation' && /tex/i.test(attribute(each, 'encoding')),
  );
  const tex = source ? toString(source) : texOf(math);
  if (tex.trim()) replace(node, formula(tex, attribute(math, 'display') === 'block' ? '$$' : '$'));
}

/** Markdown has no raised or lowered text, but 10² must not become 102. */
export function restoreScript(node: Element): void {
  const align = styleOf(node, 'vertical-align');
  const isRaised = node.tagName === 'sup' || align === 'super';
  if (!isRaised && node.tagName !== 'sub' && align !== 'sub') return;
  if (elementsIn(node).some(({ tagName }) => /^(?:a|data|img)$/.test(tagName))) return;
  const whole = toString(node);
  const core = whole.trim();
  if (!SCRIPT.test(core) || core.startsWith('[')) return;
  const written = scripted(core, isRaised ? 'sup' : 'sub');
  const [lead = '', tail = ''] = whole.split(core);
  const content = written.kind === 'math' ? formula(written.text) : text(written.text);
  replace(node, element('span', [text(lead), content, text(tail)]));
}
