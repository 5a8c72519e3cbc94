import { Hooks, Lexer, Tokenizer, type Links, type Token, type Tokens } from 'marked';
import remend, { type RemendOptions } from 'remend';
import { readFence } from './fences';
import { INLINE_MATH, isUnfinishedMath, readDisplayMath, readInlineMath } from './math-syntax';
import { hidePipes } from './table-pipes';

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]/u;
const STRONG = /^\*\*(?![\s*])((?:[^*\n`]|`[^`\n]*`)+)(?<![\s\\])\*\*(?!\*)/;
const MATH_LINE = /\n(?= {0,3}(?:\$\$|\\\[))/g;
const MENDING: RemendOptions = {
  linkMode: 'text-only',
  comparisonOperators: false,
  htmlTags: false,
  katex: false,
  setextHeadings: false,
  singleTilde: false,
};

/** GitHub's Markdown, bent to what models write. */
class ChatTokenizer extends Tokenizer {
  /** Whether more text may follow the source now being lexed. */
  open = false;

  displayMath(source: string): Tokens.Generic | undefined {
    const unfinished = this.open && isUnfinishedMath(source);
    return unfinished ? { type: 'unfinished', raw: source } : readDisplayMath(source);
  }

  /** CommonMark wants a space beside `**「…」**`, and these scripts are written without spaces. */
  cjkStrong(source: string, before: Token[]): Tokens.Strong | undefined {
    const [raw, text] = STRONG.exec(source) ?? [];
    if (!raw || !text) return undefined;
    const context = (before.at(-1)?.raw.at(-1) ?? '') + source.slice(0, raw.length + 1);
    return CJK.test(context)
      ? { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) }
      : undefined;
  }

  override fences(source: string): Tokens.Code | undefined {
    return readFence(source);
  }

  override table(source: string): Tokens.Table | undefined {
    const rows = hidePipes(source);
    return rows ? super.table(rows) : undefined;
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return super.paragraph(this.#beforeMath(source, this.rules.block.paragraph));
  }

  override lheading(source: string): Tokens.Heading | undefined {
    return super.lheading(this.#beforeMath(source, this.rules.block.lheading));
  }

  /** A footnote would otherwise pass for a link definition, and vanish. */
  override def(source: string): Tokens.Def | undefined {
    return /^ *\[\^/.test(source) ? undefined : super.def(source);
  }

  /** One tilde means "about" or a range far more often than a deletion. */
  override del(source: string, masked: string, previous?: string): Tokens.Del | undefined {
    return source.startsWith('~~') ? super.del(source, masked, previous) : undefined;
  }

  /** Lets a displayed formula interrupt the block that `rule` would match. */
  #beforeMath(source: string, rule: RegExp): string {
    for (const { index } of (rule.exec(source)?.[0] ?? '').matchAll(MATH_LINE)) {
      if (this.displayMath(source.slice(index + 1))) return source.slice(0, index);
    }
    return source;
  }
}

/** Keeps the stars and underscores of a formula from pairing with emphasis around it. */
class MathMask extends Hooks {
  override emStrongMask(source: string): string {
    return source.replace(INLINE_MATH, (formula) => formula.replace(/[*_~]/g, 'a'));
  }
}

export interface Lexed {
  /** Top-level tokens, each with the offset at which it starts. */
  tokens: { token: Token; start: number }[];
  links: Links;
}

/** While `streaming`, marks that are still open at the very end are closed, so that none flashes by. */
export function lex(source: string, streaming: boolean, knownLinks: Links = {}): Lexed {
  const tokenizer = new ChatTokenizer();
  const starts: number[] = [];
  // A token's `raw` is not always its exact source, so offsets are noted as the lexer passes them.
  const noteStart = (rest: string, siblings: Token[]): undefined => {
    const topLevel = siblings === lexer.tokens;
    if (topLevel) starts[siblings.length] = source.length - rest.length;
    tokenizer.open = streaming && topLevel;
  };
  const lexer: Lexer = new Lexer({
    gfm: true,
    tokenizer,
    hooks: new MathMask(),
    extensions: {
      renderers: {},
      childTokens: {},
      block: [noteStart, (rest) => tokenizer.displayMath(rest)],
      inline: [readInlineMath, (rest, before) => tokenizer.cjkStrong(rest, before)],
      startInline: [(rest) => rest.indexOf('$')],
    },
  });
  Object.assign(lexer.tokens.links, knownLinks);
  lexer.blockTokens(source, lexer.tokens);

  const last = lexer.inlineQueue.at(-1);
  if (streaming && last && source.endsWith(last.src.slice(last.src.lastIndexOf('\n') + 1))) {
    last.src = remend(last.src, MENDING);
  }
  for (const { src, tokens } of lexer.inlineQueue) {
    lexer.state.inLink = lexer.state.inRawBlock = false;
    lexer.inlineTokens(src, tokens);
  }
  return {
    tokens: lexer.tokens.map((token, index) => ({ token, start: starts[index] ?? 0 })),
    links: lexer.tokens.links,
  };
}
