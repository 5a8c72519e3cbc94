import type { Token } from 'markdown-it';

const TAG = /^<(\/?)(su[pb]|u|mark)>$/;
const ESCAPED_BY_READERS = /^\\[~[<|]$/;

/**
 * Changes the inline tokens of a document's text in place. Readers write a few tags, which become marks. They leave the
 * document's own signs unescaped, so what they never write as markup, such as `_a_` or `2*3*4`, goes back to being text.
 */
export function keepReadersMarks(tokens: Token[]): void {
  const open: { token: Token; tag?: string; isText?: boolean }[] = [];
  for (const [index, token] of tokens.entries()) {
    const [, closes, tag] = (token.type === 'html_inline' && TAG.exec(token.content)) || [];
    const last = open.at(-1);
    if (token.type === 'text_special' && !ESCAPED_BY_READERS.test(token.markup)) asTyped(token);
    else if (tag && !closes) open.push({ token, tag });
    else if (tag && last?.tag === tag) {
      Object.assign(last.token, { type: `${tag}_open`, nesting: 1, markup: last.token.content });
      Object.assign(token, { type: `${tag}_close`, nesting: -1, markup: token.content });
      open.pop();
    } else if (token.nesting > 0) open.push({ token, isText: isOwnSign(tokens, index) });
    else if (token.nesting < 0) {
      while (open.at(-1)?.tag) open.pop();
      const opening = open.pop();
      if (opening?.isText) [opening.token, token].forEach(asTyped);
    }
  }
}

/** Readers write emphasis only with asterisks, and never start it inside a word. */
function isOwnSign(tokens: Token[], index: number): boolean {
  const [before, sign, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  const around = `${before?.content.at(-1) ?? ''}${after?.content[0] ?? ''}`;
  return (
    /^_/.test(sign?.markup ?? '') ||
    (/^\*/.test(sign?.markup ?? '') && /^[\p{Lu}\p{Ll}\p{Nd}]{2}$/u.test(around))
  );
}

function asTyped(token: Token): void {
  Object.assign(token, { type: 'text', nesting: 0, content: token.markup });
}
