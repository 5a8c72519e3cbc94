import type { Token } from 'markdown-it';
import { filePath, isDataImage, linkedPage, webAddress } from './addresses';
import { linkTo, withLinks } from './bare-links';
import { keepReadersMarks } from './extracted';
import { grammar } from './grammar';
import { LIMITS } from './limits';
import type { Inline, Mark } from './nodes';
import type { Context } from './state';
import { cellFormula } from './tables';
import { plainText } from './words';

const MARKS: Record<string, Mark> = {
  strong_open: 'strong',
  em_open: 'em',
  s_open: 'del',
  sup_open: 'sup',
  sub_open: 'sub',
  u_open: 'u',
  mark_open: 'mark',
};
const PICTURE_DATA = /;base64,[\w+/=]+/g;

export interface InlineOptions {
  context: Context;
  /** The position among the text's headings of the one that `#fragment` names. */
  findHeading(fragment: string): number | undefined;
  inCell?: boolean;
  /** The text was extracted from a document. */
  extracted?: boolean;
  editTokens?: (tokens: Token[]) => void;
}

const plain = (text: string): Inline => ({ kind: 'text', text });

function link(token: Token, children: Inline[], { findHeading }: InlineOptions): Inline[] {
  const href = String(token.attrGet('href'));
  const url = webAddress(href);
  if (url) return [{ kind: 'link', url, title: token.attrGet('title')?.toString(), children }];
  const heading = href.startsWith('#') ? findHeading(href.slice(1)) : undefined;
  if (heading !== undefined) return [{ kind: 'heading-link', heading, children }];
  const path = filePath(href);
  return path ? [{ kind: 'file-link', path, page: linkedPage(href), children }] : children;
}

/** A remote image is a link: fetching it would tell its server whatever the address holds. */
function image(token: Token, inLink: boolean, options: InlineOptions): Inline {
  const href = String(token.attrGet('src'));
  const alt = plainText(toInlines(token.children ?? [], true, options));
  if (isDataImage(href)) return { kind: 'data-image', url: href, alt };
  const url = webAddress(href);
  // A badge is an image inside a link. Only its words can stay, since links do not nest.
  if (url)
    return inLink ? plain(alt || url) : { kind: 'link', url, title: url, children: [plain(alt || url)] };
  const path = filePath(href);
  return path ? { kind: 'file-image', path, alt } : plain(alt);
}

function leaf(token: Token, inLink: boolean, options: InlineOptions): Inline[] {
  const { type, content } = token;
  switch (type) {
    case 'text':
      return inLink ? [plain(content)] : withLinks(content);
    case 'bare_link':
      return [inLink ? plain(content) : linkTo(content, content)];
    case 'code_inline':
      return [{ kind: 'code', text: options.inCell ? content.replaceAll('\\|', '|') : content }];
    case 'math':
    case 'math_display':
      return [
        { kind: 'math', tex: options.inCell ? cellFormula(content) : content, display: type !== 'math' },
      ];
    case 'image':
      return [image(token, inLink, options)];
    case 'footnote_reference':
      return [{ kind: 'footnote-link', number: Number(token.info) }];
    case 'softbreak':
      return [plain('\n')];
    case 'hardbreak':
      return [{ kind: 'break' }];
    default:
      return [type === 'html_inline' && /^<br\s*\/?>$/i.test(content) ? { kind: 'break' } : plain(content)];
  }
}

function toInlines(tokens: Token[], inLink: boolean, options: InlineOptions): Inline[] {
  let position = 0;

  /** Reads up to the token that closes the present level. Marks past the deepest level stay as typed. */
  function read(depth: number, inLink: boolean): Inline[] {
    const nodes: Inline[] = [];
    const add = (node: Inline): void => {
      const last = nodes.at(-1);
      if (node.kind !== 'text') nodes.push(node);
      else if (last?.kind === 'text') last.text += node.text;
      else if (node.text) nodes.push(node);
    };
    let unread = 0;
    for (let token; (token = tokens[position++]);) {
      const mark = MARKS[token.type];
      if (token.nesting === 0) leaf(token, inLink, options).forEach(add);
      else if (token.nesting < 0 && unread === 0) break;
      else if (depth >= LIMITS.depth) {
        unread += token.nesting;
        if (token.tag !== 'a') add(plain(token.markup));
      } else if (mark) add({ kind: mark, children: read(depth + 1, inLink) });
      else (inLink ? read(depth + 1, true) : link(token, read(depth + 1, true), options)).forEach(add);
    }
    return nodes;
  }

  return read(0, inLink);
}

/** Whether a paragraph, heading or cell is past its limit, and so stays plain text. */
export function isTooLong(source: string): boolean {
  return source.length > LIMITS.inline && source.replace(PICTURE_DATA, '').length > LIMITS.inline;
}

/** Parses the text of a paragraph, heading or cell. */
export function parseInlines(source: string, options: InlineOptions): Inline[] {
  if (isTooLong(source)) return [plain(source)];
  const tokens: Token[] = [];
  grammar.inline.parse(source, grammar, options.context, tokens);
  if (options.extracted) keepReadersMarks(tokens);
  options.editTokens?.(tokens);
  return toInlines(tokens, false, options);
}
