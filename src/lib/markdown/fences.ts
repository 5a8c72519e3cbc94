import type { Tokens } from 'marked';

export interface FenceToken extends Tokens.Code {
  closed: boolean;
}

const OPENING = /^( {0,3})(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})[ \t]*(\S*)[^\n]*\n?/;
const FENCE_LINE = /\n {0,3}(`{3,}|~{3,})([^\n]*)/g;
const HOLDS_FENCES = /^(?:markdown|md|mdx)$/i;

/** Models nest fences of one length in a Markdown block. There, a fence that names a language opens a level. */
function findClosing(source: string, marker: string, nests: boolean): RegExpExecArray | undefined {
  let depth = 0;
  for (const line of source.matchAll(FENCE_LINE)) {
    const [, fence = '', info = ''] = line;
    if (!fence.startsWith(marker)) continue;
    if (!info.trim()) {
      if (depth === 0 || fence.length > marker.length) return line;
      depth--;
    } else if (nests && fence === marker && !info.includes('`')) depth++;
  }
  return undefined;
}

export function readFence(source: string): FenceToken | undefined {
  const opening = OPENING.exec(source);
  if (!opening) return undefined;
  const [head, indent = '', marker = '', lang = ''] = opening;
  const closing = findClosing(source, marker, HOLDS_FENCES.test(lang));
  const body = source.slice(head.length, closing?.index ?? (source.endsWith('\n') ? -1 : undefined));
  return {
    type: 'code',
    raw: closing ? source.slice(0, closing.index + closing[0].length) : source,
    lang,
    text: indent ? body.replace(new RegExp(`^ {1,${indent.length}}`, 'gm'), '') : body,
    closed: closing !== undefined,
  };
}
