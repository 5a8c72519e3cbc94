/** Word does not number equations, and LibreOffice does not wrap them. So both are written into the LaTeX. */

const TOKEN = /\\[a-zA-Z]+|\\?[^]/g;
const OPENS = /^(?:\{|\\begin|\\left)$/;
const CLOSES = /^(?:\}|\\end|\\right)$/;
const NUMBERED = /\\begin\{(equation|gather|align|alignat)\}([^]*?)\\end\{\1\}/g;
const UNNUMBERED = /\\(?:nonumber|notag)(?![a-zA-Z])/g;
const SINGLE_EQUATION = /^\s*\\begin\{equation\*?\}([^]*)\\end\{equation\*?\}\s*$/;
const OPERATOR = /^(?:[-+=<>]|\\(?:times|cdot|pm|approx|equiv|leq?|geq?|neq?|implies|iff|[Rr]ightarrow))$/;
const FRACTION = /\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const SCRIPT = /[_^](?:\{[^{}]*\}|\w)/g;
/** What takes no room: braces, and the commands that only shape or size what follows. */
const UNSEEN = /\\(?:left|right|[bB]igg?[lr]?)(?![a-zA-Z])|\\[a-zA-Z]+(?=\{)|[{}]/g;
/** In ems. */
const WIDTHS = { character: 0.47, operator: 1.2, indent: 2 };

/** Cuts before each token that matches, unless it is inside braces, brackets that grow, or an environment. */
function cutBefore(tex: string, pattern: RegExp): string[] {
  const pieces = [''];
  let depth = 0;
  for (const token of tex.match(TOKEN) ?? []) {
    const isScript = /[_^]/.test(pieces.at(-1)?.at(-1) ?? '');
    if (depth === 0 && !isScript && pattern.test(token)) pieces.push('');
    pieces[pieces.length - 1] += token;
    depth += Number(OPENS.test(token)) - Number(CLOSES.test(token));
  }
  return pieces;
}

/** Gives a `\tag` to each row that the screen numbers. */
export function numbered(tex: string, nextNumber: () => number): string {
  const tagged = tex.replace(NUMBERED, (_, name: string, body: string) => {
    const rows = cutBefore(body, /^\\\\$/).map((row) => {
      const bare = row.replace(UNNUMBERED, '');
      return bare !== row || /\\tag\b|^\\\\\s*$/.test(row) ? bare : String.raw`${row} \tag{${nextNumber()}}`;
    });
    return String.raw`\begin{${name}}${rows.join('')}\end{${name}}`;
  });
  return tagged.replace(SINGLE_EQUATION, '$1');
}

/** An estimate, in ems. */
function widthOf(tex: string): number {
  const shown = tex
    .replace(FRACTION, (_, above: string, below: string) => (above.length > below.length ? above : below))
    .replace(SCRIPT, 'x')
    .replace(UNSEEN, '')
    .replace(/(?<![a-zA-Z]) | (?![a-zA-Z])/g, '');
  const tokens = shown.match(TOKEN) ?? [];
  return tokens.reduce((width, token) => width + WIDTHS[OPERATOR.test(token) ? 'operator' : 'character'], 0);
}

/** Breaks a formula that is wider than `room`, in ems, before its operators. One with rows of its own stays as it is. */
export function wrapped(tex: string, room: number): string {
  if (/\\\\|\\(?:over|atop|choose)(?![a-zA-Z])/.test(tex)) return tex;
  const lines = [''];
  let used = 0;
  for (const piece of cutBefore(tex, OPERATOR)) {
    const width = widthOf(piece);
    if (used > 0 && used + width > room) {
      lines.push(String.raw`\qquad `);
      used = WIDTHS.indent;
    }
    lines[lines.length - 1] += piece;
    used += width;
  }
  return lines.length > 1 ? String.raw`\begin{array}{l}${lines.join(String.raw` \\ `)}\end{array}` : tex;
}
