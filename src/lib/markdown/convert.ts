import { decodeNamedCharacterReference } from 'decode-named-character-reference';
import type { MarkedToken, Token, Tokens } from 'marked';
import { filePath, isDataImage, webAddress } from './addresses';
import type { FenceToken } from './fences';
import type { MathToken } from './math-syntax';
import type { Block, CodeBlock, Formula, Inline, Row } from './nodes';
import { restorePipes } from './table-pipes';

type KnownToken = MarkedToken | MathToken;

/** Anything nested deeper is shown as typed, which bounds the recursion of every renderer. */
const MAX_DEPTH = 24;

function decode(text: string): string {
  return text.replace(
    /&(\w{2,31});/g,
    (entity, name: string) => decodeNamedCharacterReference(name) || entity,
  );
}

function plain(text: string): Inline {
  return { kind: 'text', text: restorePipes(text) };
}

function formula({ tex, display }: MathToken): Formula {
  return { kind: 'math', tex: restorePipes(tex), display };
}

function link(token: Tokens.Link, depth: number): Inline[] {
  // A badge is an image inside a link. Only its words can stay, since links do not nest.
  const children = toInlines(token.tokens, depth).flatMap((child) =>
    child.kind === 'link' ? child.children : child,
  );
  const url = webAddress(decode(token.href));
  if (url) return [{ kind: 'link', url, title: token.title ?? undefined, children }];
  const path = filePath(token.href);
  if (path) return [{ kind: 'file-link', path, children }];
  return token.href.startsWith('#') ? children : [plain(token.raw)];
}

/** A remote image is a link: fetching it would tell its server whatever the address holds. */
function image({ href, text, raw }: Tokens.Image): Inline {
  const alt = decode(text);
  if (isDataImage(href)) return { kind: 'data-image', url: href, alt };
  const url = webAddress(decode(href));
  if (url) return { kind: 'link', url, title: url, children: [plain(alt || url)] };
  const path = filePath(href);
  return path ? { kind: 'file-image', path, alt } : plain(raw);
}

function toInline(token: KnownToken, depth: number): Inline | Inline[] {
  if (depth > MAX_DEPTH) return plain(token.raw);
  switch (token.type) {
    case 'text':
      return plain(decode(token.text));
    case 'escape':
      return plain(token.text);
    case 'codespan':
      return { kind: 'code', text: restorePipes(token.text) };
    case 'strong':
    case 'em':
    case 'del':
      return { kind: token.type, children: toInlines(token.tokens, depth + 1) };
    case 'link':
      return link(token, depth + 1);
    case 'image':
      return image(token);
    case 'math':
      return formula(token);
    case 'br':
      return { kind: 'break' };
    case 'checkbox':
      return [];
    default:
      return /^<br\s*\/?>$/i.test(token.raw) ? { kind: 'break' } : plain(token.raw);
  }
}

function toInlines(tokens: Token[] = [], depth = 0): Inline[] {
  return tokens.flatMap((token) => toInline(token as KnownToken, depth));
}

function row(cells: Tokens.TableCell[]): Row {
  return cells.map((cell) => toInlines(cell.tokens));
}

function code(token: Tokens.Code | FenceToken): CodeBlock {
  const fence = 'closed' in token ? (token.closed ? 'closed' : 'open') : 'none';
  return { kind: 'code', code: token.text, language: token.lang ?? '', fence };
}

function toBlock(token: KnownToken, depth: number): Block | [] {
  if (depth > MAX_DEPTH) return { kind: 'source', text: token.raw };
  switch (token.type) {
    case 'space':
    case 'def':
    case 'checkbox':
      return [];
    case 'paragraph':
    case 'text':
      return { kind: 'paragraph', children: toInlines(token.tokens) };
    case 'heading':
      return { kind: 'heading', level: token.depth, children: toInlines(token.tokens) };
    case 'blockquote':
      return { kind: 'quote', blocks: toBlocks(token.tokens, depth + 1) };
    case 'list':
      return {
        kind: 'list',
        start: token.start === '' ? undefined : token.start,
        items: token.items.map(({ checked, tokens }) => ({ checked, blocks: toBlocks(tokens, depth + 1) })),
      };
    case 'table':
      return { kind: 'table', align: token.align, header: row(token.header), rows: token.rows.map(row) };
    case 'code':
      return code(token);
    case 'math':
      return formula(token);
    case 'hr':
      return { kind: 'rule' };
    default:
      return { kind: 'source', text: token.raw.trimEnd() };
  }
}

export function toBlocks(tokens: Token[], depth = 0): Block[] {
  return tokens.flatMap((token) => toBlock(token as KnownToken, depth));
}
