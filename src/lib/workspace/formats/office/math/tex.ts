import { child, children, flagOf, integerOf, valueOf, type XmlElement } from '../xml';
import { ACCENTS, FUNCTION_NAME, joinTex, plainMath, texOfSign } from './signs';

/** An element of Office Math Markup Language (OMML), with short ways to its arguments and properties. */
interface Construct {
  element: XmlElement;
  /** The TeX of the argument with this name. */
  tex(name: string): string;
  property(name: string): string | undefined;
  flag(name: string): boolean | undefined;
}

const ALPHABETS = new Map([
  ['double-struck', '\\mathbb'],
  ['script', '\\mathcal'],
  ['fraktur', '\\mathfrak'],
]);
/** Word's own limit for a matrix. */
const MAX_COLUMNS = 64;
const DELIMITER = /^[()[\]{}|‖⟨⟩\u2329\u232a⌊⌋⌈⌉]?$/;

/** A base needs braces unless it is a number, one sign, or already enclosed. */
const base = (tex: string): string =>
  /^([\d.]+|.|\\[a-z]+|\\left(?!.*\\left).*\\right.)$/iu.test(tex) ? tex : `{${tex}}`;
const script = (sign: '^' | '_', tex: string): string => tex && `${sign}{${tex}}`;
const argumentsOf = (element: XmlElement): string[] => children(element, 'e').map(contentOf);

const CONSTRUCTS = new Map<string, (construct: Construct) => string>(
  Object.entries({
    r: ({ element }) => runOf(element),
    f: ({ tex, property }) => {
      if (property('type') === 'noBar') return `{${tex('num')} \\atop ${tex('den')}}`;
      return `\\frac{${tex('num')}}{${tex('den')}}`;
    },
    sSup: ({ tex }) => base(tex('e')) + script('^', tex('sup')),
    sSub: ({ tex }) => base(tex('e')) + script('_', tex('sub')),
    sSubSup: ({ tex }) => base(tex('e')) + script('_', tex('sub')) + script('^', tex('sup')),
    sPre: ({ tex }) => `{}${script('_', tex('sub'))}${script('^', tex('sup'))}${tex('e')}`,
    rad: ({ tex, flag }) => {
      const degree = flag('degHide') ? '' : tex('deg');
      return `\\sqrt${degree && `[${degree}]`}{${tex('e')}}`;
    },
    nary: ({ tex, property, flag }) => {
      const lower = flag('subHide') ? '' : script('_', tex('sub'));
      const upper = flag('supHide') ? '' : script('^', tex('sup'));
      return `${texOfSign(property('chr') ?? '∫')}${lower}${upper}{${tex('e')}}`;
    },
    d: ({ element, property }) => {
      const [open, close] = [property('begChr') ?? '(', property('endChr') ?? ')'];
      const separator = texOfSign(property('sepChr') ?? '|');
      const content = argumentsOf(element).flatMap((tex, index) => (index > 0 ? [separator, tex] : [tex]));
      if (!DELIMITER.test(open) || !DELIMITER.test(close))
        return joinTex([texOfSign(open), ...content, texOfSign(close)]);
      return joinTex([`\\left${texOfSign(open) || '.'}`, ...content, `\\right${texOfSign(close) || '.'}`]);
    },
    func: ({ tex }) => `${tex('fName')}{${tex('e')}}`,
    limLow: ({ tex }) => {
      const [operator, limit] = [tex('e'), tex('lim')];
      return FUNCTION_NAME.test(operator.slice(1))
        ? `${operator}_{${limit}}`
        : `\\underset{${limit}}{${operator}}`;
    },
    limUpp: ({ tex }) => `\\overset{${tex('lim')}}{${tex('e')}}`,
    acc: ({ tex, property }) => decorated(property('chr') ?? '\u0302', 'top', tex('e')),
    groupChr: ({ tex, property }) => decorated(property('chr') ?? '⏟', property('pos'), tex('e')),
    bar: ({ tex, property }) => `\\${property('pos') === 'top' ? 'overline' : 'underline'}{${tex('e')}}`,
    borderBox: ({ tex, flag }) =>
      `\\${flag('strikeBLTR') || flag('strikeTLBR') || flag('strikeH') ? 'cancel' : 'boxed'}{${tex('e')}}`,
    phant: ({ tex, flag }) => (flag('show') === false ? `\\phantom{${tex('e')}}` : tex('e')),
    m: ({ element }) => {
      const rows = children(element, 'mr').map((row) => argumentsOf(row).join(' & '));
      const columns = columnsOf(element);
      if (/[lr]/.test(columns)) return `\\begin{array}{${columns}}${rows.join(' \\\\ ')}\\end{array}`;
      return `\\begin{matrix}${rows.join(' \\\\ ')}\\end{matrix}`;
    },
    // In an array of equations, an ampersand is a point of alignment.
    eqArr: ({ element }) =>
      `\\begin{aligned}${argumentsOf(element).join(' \\\\ ').replaceAll('\\&', '&')}\\end{aligned}`,
    del: ({ element }) => {
      const tex = contentOf(element);
      return tex && `\\cancel{${tex}}`;
    },
  } satisfies Record<string, (construct: Construct) => string>),
);

/** Writes an `oMath` element as `$TeX$`, or the equations of an `oMathPara` as `$$TeX$$`. */
export function writeMath(element: XmlElement): string {
  const [fence, equations] =
    element.name === 'oMathPara' ? ['$$', children(element, 'oMath')] : ['$', [element]];
  return equations
    .map(contentOf)
    .filter(Boolean)
    .map((tex) => fence + tex + fence)
    .join('\n');
}

function contentOf(parent: XmlElement | undefined): string {
  return joinTex(parent?.children.map(texOf) ?? []);
}

function texOf(element: XmlElement): string {
  const properties = child(element, `${element.name}Pr`);
  const write = CONSTRUCTS.get(element.name);
  if (!write) return element.name.endsWith('Pr') ? '' : contentOf(element);
  return write({
    element,
    tex: (name) => contentOf(child(element, name)),
    property: (name) => valueOf(properties, name),
    flag: (name) => flagOf(properties, name),
  });
}

/** How the columns of a matrix are aligned, such as `rl`. */
function columnsOf(matrix: XmlElement): string {
  const letters = children(child(matrix, 'mPr', 'mcs'), 'mc').map((group) => {
    const letter = /^[lr]/.exec(valueOf(group, 'mcPr', 'mcJc') ?? '')?.[0] ?? 'c';
    return letter.repeat(Math.min(Math.max(integerOf(valueOf(group, 'mcPr', 'count')) ?? 1, 1), MAX_COLUMNS));
  });
  return letters.join('');
}

function decorated(sign: string, position: string | undefined, tex: string): string {
  const command = ACCENTS.get(sign) ?? `\\${position === 'top' ? 'overset' : 'underset'}{${texOfSign(sign)}}`;
  return `${command}{${tex}}`;
}

function runOf(run: XmlElement): string {
  const pieces = run.children.filter(({ name }) => name === 't' || name === 'delText');
  // Word puts a tracked change inside the run, around its text.
  if (pieces.length === 0) return joinTex(run.children.map(changeOf));
  const text = plainMath(pieces.map((piece) => piece.text).join(''));
  // The first `rPr` is that of the equation, and a second one is that of ordinary text.
  const properties = child(run, 'rPr');
  if (FUNCTION_NAME.test(text)) return `\\${text}`;
  if (flagOf(properties, 'nor') && text.trim())
    return `\\text{${text.replace(/[{}#$%&_]/g, '\\$&').replace(/\\(?![{}#$%&_])/g, '\\textbackslash ')}}`;
  const tex = joinTex([...text].map(texOfSign));
  const style = valueOf(properties, 'sty');
  const alphabet = ALPHABETS.get(valueOf(properties, 'scr') ?? '') ?? (style?.startsWith('b') && '\\mathbf');
  if (alphabet && /^[a-z]+$/i.test(text)) return `${alphabet}{${tex}}`;
  return style === 'p' && /^[a-z]{2,}$/i.test(text) ? `\\mathrm{${tex}}` : tex;
}

function changeOf(change: XmlElement): string {
  if (change.name === 'ins') return runOf(change);
  return change.name === 'del' ? `\\cancel{${runOf(change)}}` : '';
}
