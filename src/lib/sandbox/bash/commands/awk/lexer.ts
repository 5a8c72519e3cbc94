import { toText } from '../../text/bytes';

export interface Token {
  /** A `call` is a name with `(` right after it. Keywords are symbols. */
  kind: 'number' | 'string' | 'regex' | 'name' | 'call' | 'symbol';
  text: string;
}

const KEYWORD =
  /^(BEGIN|END|function|func|if|else|while|for|do|break|continue|next|nextfile|exit|return|delete|in|getline|printf?)$/;
/** Parts of gawk that would pass for plain variables. */
const UNSUPPORTED = /^(BEGINFILE|ENDFILE|IGNORECASE|FIELDWIDTHS|switch)$/;
const TOKEN =
  /(?:[ \t\r]|\\\r?\n|#.*)*(?:(?<number>0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|"(?<string>(?:\\[^]|[^"\\\n])*)"|(?<name>[A-Za-z_]\w*)|(?<symbol>\*\*=?|[-+*/%^!<>=]=|&&|\|\||\+\+|--|>>|!~|[^]|$))/y;
const REGEX = /((?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n])*\]|\\.|[^/\\\n])*)\//y;
const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
};

/** Reads the escapes in a string. In a pattern, those that stand for no control character stay. */
export function unescapeString(text: string, isPattern = false): string {
  return text.replace(/(?:\\[0-7]{1,3}|\\x[\da-fA-F]{1,2})+|\\([^])/g, (all, letter?: string) => {
    if (letter) return CONTROLS[letter] ?? (isPattern ? all : letter);
    const codes = all
      .split('\\')
      .slice(1)
      .map((code) => (code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
    return toText(String.fromCharCode(...codes));
  });
}

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (TOKEN.lastIndex = 0; ;) {
    const { number, string, name, symbol = '' } = TOKEN.exec(source)?.groups ?? {};
    const last = tokens.at(-1);
    const followsValue = last && (last.kind !== 'symbol' || /^([)\]]|\+\+|--)$/.test(last.text));
    if (number) tokens.push({ kind: 'number', text: /^0[0-7]+$/.test(number) ? `0o${number}` : number });
    else if (string !== undefined) tokens.push({ kind: 'string', text: unescapeString(string) });
    else if (name) {
      if (UNSUPPORTED.test(name)) throw new Error(`${name} is not supported`);
      tokens.push({
        kind: KEYWORD.test(name) ? 'symbol' : source[TOKEN.lastIndex] === '(' ? 'call' : 'name',
        text: name,
      });
    } else if (symbol[0] === '/' && !followsValue) {
      REGEX.lastIndex = TOKEN.lastIndex - symbol.length + 1;
      const text = REGEX.exec(source)?.[1];
      if (text === undefined) throw new Error('unterminated regexp');
      tokens.push({ kind: 'regex', text });
      TOKEN.lastIndex = REGEX.lastIndex;
    } else if (!symbol) return tokens;
    // A line goes on after these.
    else if (symbol !== '\n' || last?.kind !== 'symbol' || !/^([,{?:]|&&|\|\||do|else)$/.test(last.text))
      tokens.push({ kind: 'symbol', text: symbol.replace('**', '^') });
  }
}
