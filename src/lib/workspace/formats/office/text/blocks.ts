/** A paragraph, a table or another part of a page that begins on a line of its own. */
export interface Block {
  markdown: string;
  listItem?: boolean;
}

/** Puts an empty line between blocks, but not between the items of a list. Empty blocks are left out. */
export function joinBlocks(blocks: (Block | string)[]): string {
  let text = '';
  let inList = false;
  for (const block of blocks) {
    const { markdown, listItem = false } = typeof block === 'string' ? { markdown: block } : block;
    if (!markdown) continue;
    text += (text && (inList && listItem ? '\n' : '\n\n')) + markdown;
    inList = listItem;
  }
  return text;
}

/** Sets apart what is not the running text, as in `[Header: Draft]`. Nothing is written for empty content. */
export function labelled(label: string, markdown: string): string {
  if (!markdown) return '';
  return markdown.includes('\n') ? `[${label}:\n${markdown}\n]` : `[${label}: ${markdown}]`;
}

/** The indent is wide enough to nest under `1. `, and too narrow to make a code block. */
export function listPrefix(depth: number, marker: string): string {
  return `${'   '.repeat(depth)}${marker} `;
}

/** A bullet is a dash, unless it says something, as a check box or a word does. */
export function bulletMarker(bullet: string): string {
  if (/^[☑☒🗹🗷]$/u.test(bullet)) return '- [x]';
  if (bullet === '☐') return '- [ ]';
  return /^[✓✔✗✘🗴🗶]$|[\p{L}\p{N}]{2}/u.test(bullet) ? `- ${bullet}` : '-';
}

export interface Comment {
  author: string | undefined;
  markdown: string;
  /** The text that the comment is about. */
  anchor?: string;
  reply?: boolean;
  resolved?: boolean;
}

export function writeComment({ author, markdown, anchor, reply, resolved }: Comment): string {
  const details = [reply ? 'a reply' : anchor && `on “${anchor}”`, resolved && 'resolved'].filter(Boolean);
  const suffix = markdown && details.length > 0 ? ` (${details.join(', ')})` : '';
  return labelled(author ? `Comment by ${author}` : 'Comment', markdown + suffix);
}
