/** Writes TeX for MathML that came without its source. Its bare text would turn ½ into 12. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { texText } from '$lib/markdown/write-math';
import { attribute } from './elements';

const FUNCTION =
  /^(?:(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|exp|log|ln|lim|min|max|det|gcd|sup|inf)$/;
const OVER: [signs: string, command: string][] = [
  ['^ˆ\u0302', 'hat'],
  ['~˜\u0303', 'tilde'],
  ['¯‾ˉ―_\u0304\u0305', 'overline'],
  ['→\u20d7', 'vec'],
  ['˙.\u0307', 'dot'],
  ['¨\u0308', 'ddot'],
  ['⏞', 'overbrace'],
];
const UNDER: typeof OVER = [
  ['_¯‾―\u0332', 'underline'],
  ['⏟', 'underbrace'],
];
const FONTS = new Map([
  ['bold', 'mathbf'],
  ['bold-italic', 'boldsymbol'],
  ['double-struck', 'mathbb'],
  ['script', 'mathcal'],
  ['fraktur', 'mathfrak'],
]);

/** Some pages write their tags with a prefix, as in `mml:mi`. */
export const mathName = (node: Element): string => node.tagName.replace(/^\w+:/, '');

function signs(token: string): string {
  if (/^[{}#%&]$/.test(token)) return `\\${token}`;
  if (token === '\\') return '\\backslash ';
  return /\p{L}.*\p{L}|[{}#$%&_\\^~`]/su.test(token) ? texText(token) : token;
}

function tokenOf(node: Element): string {
  // These operators are invisible, and only say that neighbours are multiplied, for example.
  const whole = toString(node).replace(/[\u2061-\u2064]/g, '');
  if (/^m(?:text|s)$/.test(mathName(node))) return whole && texText(whole);
  const token = whole.trim();
  if (FUNCTION.test(token)) return `\\${token} `;
  const font = FONTS.get(attribute(node, 'mathvariant'));
  return font ? `\\${font}{${signs(token)}}` : signs(token);
}

function fenced(node: Element, parts: string[]): string {
  const given = (name: string, usual: string): string => String(node.properties[name] ?? usual);
  const separators = [...given('separators', ',').replace(/\s/g, '')].map(signs);
  const inside = parts.map(
    (part, at) => (at > 0 ? (separators[at - 1] ?? separators.at(-1) ?? '') : '') + part,
  );
  return signs(given('open', '(')) + inside.join('') + signs(given('close', ')'));
}

/** After the base come pairs of a lower and an upper script, and those after `mprescripts` stand before it. */
function multiscripts(children: Element[], parts: string[]): string {
  const split = children.findIndex((child) => mathName(child) === 'mprescripts');
  const pairs = (scripts: string[]): string =>
    scripts.map((script, at) => (at % 2 ? `^{${script}}` : `{}_{${script}}`)).join('');
  const [before, after] = split < 0 ? [[], parts.slice(1)] : [parts.slice(split + 1), parts.slice(1, split)];
  return `${pairs(before)}{${parts[0] ?? ''}}${pairs(after)}`;
}

/** A script takes one sign for its base, so a longer base needs braces. */
const base = (tex: string): string => (/^(?:[^']|\\[a-z]+ )$/u.test(tex) ? tex.trim() : `{${tex}}`);

export function texOf(node: Element): string {
  const children = node.children.filter((child) => child.type === 'element');
  const parts = children.map(texOf);
  const [first = '', second = '', third = ''] = parts;
  const accented = (accents: typeof OVER, stacked: string): string => {
    const sign = children[1] ? toString(children[1]).trim() : '';
    const [, command] = accents.find(([all]) => sign.length === 1 && all.includes(sign)) ?? [];
    return command ? `\\${command}{${first}}` : `\\${stacked}{${second}}{${first}}`;
  };
  switch (mathName(node)) {
    case 'mfrac':
      return parseFloat(attribute(node, 'linethickness')) === 0
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[{${second}}]{${first}}`;
    case 'msup':
      return `${base(first)}^{${second}}`;
    case 'msub':
      return `${base(first)}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${base(first)}_{${second}}^{${third}}`;
    case 'mover':
      return accented(OVER, 'overset');
    case 'munder':
      return accented(UNDER, 'underset');
    case 'mmultiscripts':
      return multiscripts(children, parts);
    case 'mfenced':
      return fenced(node, parts);
    case 'menclose': {
      const notation = attribute(node, 'notation');
      const command = /strike/.test(notation) ? 'cancel' : notation === 'radical' ? 'sqrt' : 'boxed';
      return `\\${notation === 'top' ? 'overline' : command}{${parts.join('')}}`;
    }
    case 'mphantom':
      return `\\phantom{${parts.join('')}}`;
    case 'mspace':
      return parseFloat(attribute(node, 'width')) > 0 ? '\\;' : '';
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
    case 'mlabeledtr':
      return parts.join(' & ');
    case 'semantics':
    case 'maction':
      return first;
  }
  return parts.length > 0 ? parts.join('') : tokenOf(node);
}
