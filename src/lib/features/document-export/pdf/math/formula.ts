/** KaTeX reads the formula, so a PDF accepts the same LaTeX as the screen. */
import katex from 'katex';
import { messageOf } from '$lib/base/errors';
import { excerpt } from '$lib/base/text';
import { formulaSource, katexOptions } from '$lib/markdown/katex-options';
import type { Formula } from '$lib/markdown/nodes';
import { element, group, printable, type Content, type Element } from '../content';
import type { Context, Frame } from '../context';
import { INLINE_CODE_SCALE, prose, WordBreaker } from '../words';
import { find, parseMarkup, unsupported, withClass, type Tag } from './markup';
import { itemsOf, matrixOf, type Size } from './mathml';

/** KaTeX draws these, but leaves them out of its MathML. */
const NOT_IN_MATHML = /\\(?:math)?reflectbox(?![a-zA-Z])/;
/** A formula that is too wide for its line may break after these. */
const BREAKS_AFTER = /^[=<>≤≥≠≈≡∼+−±×⋅→⇒⟹⟺,;]$/;

function render(tex: string, display: boolean, output: 'mathml' | 'html'): Tag {
  return parseMarkup(katex.renderToString(tex, { ...katexOptions(tex, display), output }));
}

/** What stands at the right of each row of an environment such as `align`. Only KaTeX's HTML has that. */
function rowLabels(tex: string, context: Context): string[] {
  const tags = find(render(tex, true, 'html'), withClass('katex-tag')) ?? unsupported('these numbers');
  return (find(tags, withClass('vlist'))?.children ?? []).map((row) =>
    find(row, withClass('eqn-num')) ? `(${context.nextEquationNumber()})` : printable(row.text),
  );
}

/** The formula in pieces, between which a line may break. */
function piecesOf(tag: Tag, size: Size): Content[] {
  const isOpenRow =
    tag.name === 'mrow' && !tag.children.some(({ attributes }) => attributes.fence && !attributes.minsize);
  const pieces: Tag[][] = [[]];
  for (const child of isOpenRow ? tag.children : [tag]) {
    const startsPiece = pieces.at(-1)?.push(child) === 1;
    if (!startsPiece && child.name === 'mo' && BREAKS_AFTER.test(child.text)) pieces.push([]);
  }
  return pieces.map((piece) => group(itemsOf(piece, size)));
}

/** MathML has one variant for `\mathcal` and `\mathscr`, whose letters may stand for different things. */
function markRoundhand(tag: Tag): void {
  if (tag.attributes.mathvariant === 'script') tag.attributes.mathvariant = 'roundhand';
  tag.children.forEach(markRoundhand);
}

function equationOf({ tex, display }: Formula, { width, height }: Frame, context: Context): Element {
  if (NOT_IN_MATHML.test(tex)) unsupported('mirrored text');
  const root = find(render(tex, display, 'mathml'), ({ name }) => name === 'semantics')?.children[0];
  if (!root) return group([]);
  if (tex.includes('\\mathscr')) {
    if (/\\(?:math)?cal/.test(tex)) unsupported('\\mathcal and \\mathscr in one formula');
    markRoundhand(root);
  }
  if (!display) return element('inline-equation', piecesOf(root, 'inline'), { width });

  if (find(root, withClass('mml-eqn-num'))) {
    if (root.name !== 'mtable') unsupported('numbered rows inside another formula');
    const labels = rowLabels(tex, context);
    const matrix = matrixOf(root, 'display');
    return element('numbered-rows', [...matrix.children, ...labels], {
      ...matrix.props,
      rows: labels.length,
      width,
      height,
    });
  }
  // KaTeX sets a formula with a \tag as a table: a space, the formula, a space and the tag.
  const [, body, , label] = root.attributes.width === '100%' ? (root.children[0]?.children ?? []) : [];
  const pieces = body ? body.children.flatMap((tag) => piecesOf(tag, 'display')) : piecesOf(root, 'display');
  const labels = label ? [group(itemsOf(label.children, 'inline'))] : [];
  return element('equation', [...pieces, ...labels], { labelled: !!label, width, height });
}

/** A formula that cannot be set is shown as its source, and gets a note. */
export function formulaOf(formula: Formula, frame: Frame, context: Context): Content {
  const source = prose(formulaSource(formula.tex.trim(), formula.display));
  const code = element('code', new WordBreaker(frame, context.fonts).add(source, INLINE_CODE_SCALE));
  const content = formula.display ? element('figure', [code]) : code;
  const note = `The formula ${excerpt(source, 60)} could not be set, so its source is shown.`;
  try {
    return { ...equationOf(formula, frame, context), fallback: { content, note } };
  } catch (error) {
    const reason = error instanceof katex.ParseError ? `${error.rawMessage}.` : messageOf(error);
    context.notes.add(`${note} ${excerpt(reason, 200)}`);
    return content;
  }
}
