/** Finds formulas, and raised or lowered text. A formula becomes a `data` element that holds its TeX. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { scripted } from '$lib/markdown/write-math';
import { attribute, element, elementsIn, replace, styleOf, text } from './elements';
import { mathName, texOf } from './mathml';

const FORMULA_SOURCE = /^(\$\$?)([^]+)\1$/;
const DRAWING = /(?:^| )(?:katex|katex-display|mwe-math-element|MathJax|MathJax_CHTML|MathJax_SVG)(?: |$)/;
/** Anything longer, such as "citation needed", is a remark and not an exponent or an index. */
const SCRIPT = /^\S{1,12}$/;

function formula(tex: string, fence = '$'): Element {
  return element('data', [text(tex.replace(/\s+/g, ' ').trim())], { dataFormula: fence });
}

/** KaTeX, Wikipedia and most MathML keep a formula's TeX beside its drawing. */
export function restoreFormula(node: Element): void {
  const classes = attribute(node, 'className');
  // Easel's replies and exported pages copy a formula as its source.
  const [, fence, copied] =
    (/^(?:formula|copied)$/.test(classes) && FORMULA_SOURCE.exec(toString(node))) || [];
  if (copied) return replace(node, formula(copied, fence));
  if (mathName(node) !== 'math' && !DRAWING.test(classes)) return;
  const math = [node, ...elementsIn(node)].find((each) => mathName(each) === 'math');
  if (!math) return;
  const source = elementsIn(math).find(
    (each) => mathName(each) === 'annotation' && /tex\b/i.test(attribute(each, 'encoding')),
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
