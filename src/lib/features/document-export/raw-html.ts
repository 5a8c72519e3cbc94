/** Easel shows HTML in Markdown as text. A finished document does so too, but leaves out the comments. */
import type { Token } from 'markdown-it';
import { excerpt } from '$lib/base/text';
import type { Block } from '$lib/markdown/nodes';
import { ParsedText } from '$lib/markdown/parsed-text';

/** A comment that is never closed matches too, so that the search stays linear. */
const COMMENT = /<!--(?:-?>|[^]*?(?:-->|$))/g;
const TAG_NAME = /(?<=<\/?)[a-z][a-z\d-]*/gi;
const LINE_BREAK = /^<br\s*\/?>$/i;

/** Parses a text whose lines end in line feeds. `replace` gives what stands in the place of a comment. */
export function parseWithoutComments(
  text: string,
  replace: (comment: string) => string = () => '',
): { blocks: Block[]; notes: string[] } {
  const tags = new Set<string>();
  const notes = new Set<string>();

  function withoutComments(html: string): string {
    const rest = html.replace(COMMENT, (comment) => {
      if (comment.endsWith('-->')) return replace(comment);
      // It may run to the end of the document, which must not vanish.
      notes.add(`The HTML comment “${excerpt(comment, 40)}” is not closed, so it is shown as text.`);
      return comment;
    });
    for (const name of rest.match(TAG_NAME) ?? []) tags.add(`<${name}>`);
    return rest;
  }

  function editTokens(tokens: Token[]): void {
    let kept = 0;
    for (const [index, token] of tokens.entries()) {
      if (token.children) editTokens(token.children);
      const isHtml =
        token.type === 'html_block' || (token.type === 'html_inline' && !LINE_BREAK.test(token.content));
      if (isHtml) token.content = withoutComments(token.content);
      const [before, after] = [tokens[kept - 1], tokens[index + 1]];
      if (!isHtml || token.content.trim()) tokens[kept++] = token;
      else if (before?.type === 'text' && after?.type === 'text' && after.content.startsWith(' '))
        before.content = before.content.trimEnd();
    }
    tokens.length = kept;
  }

  const { blocks } = new ParsedText(text, false, {}, false, editTokens);
  if (tags.size > 0)
    notes.add(
      `HTML is shown as text, with its tags: ${excerpt([...tags].join(', '), 200)}. Write Markdown in its place.`,
    );
  return { blocks, notes: [...notes] };
}
