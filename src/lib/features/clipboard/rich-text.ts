/** Markdown as HTML for the clipboard. It has no colours or fonts, so that it takes on the look of where it is pasted. */
import { escapeHtml } from '$lib/export/html-prose';
import { formulaSource } from '$lib/markdown/katex-options';
import type { Block, CodeBlock, Inline, ListItem, Row, Table } from '$lib/markdown/nodes';
import { directionOf } from '$lib/markdown/words';
import { MARKDOWN_MARK, STYLES } from './markup';

/** The `img` element for each picture or diagram that has been read. */
export type PictureTags = ReadonlyMap<Inline | CodeBlock, string>;

function direction(block: Block): string {
  return directionOf(block) === 'rtl' ? ' dir="rtl"' : '';
}

/** It does not wait for anything, since the clipboard takes data only while a copy is being handled. */
export function richText(blocks: Block[], pictures?: PictureTags): string {
  const inlines = (nodes: Inline[]): string => nodes.map(inline).join('');
  const flow = (nodes: Block[]): string => nodes.map(block).join('');
  /** A lone paragraph goes without its element, so that it joins the line that it is pasted into. */
  const tight = ([first, ...rest]: Block[]): string =>
    first?.kind === 'paragraph' && !direction(first) && rest.every(({ kind }) => kind === 'list')
      ? inlines(first.children) + flow(rest)
      : flow(first ? [first, ...rest] : []);

  function inline(node: Inline): string {
    switch (node.kind) {
      case 'text':
        return escapeHtml(node.text).replaceAll('\n', '<br>');
      case 'code':
        return `<code style="${STYLES.code}">${escapeHtml(node.text)}</code>`;
      case 'link':
        return `<a href="${escapeHtml(node.url)}">${inlines(node.children)}</a>`;
      case 'file-link':
      case 'heading-link':
        return inlines(node.children);
      case 'footnote-link':
        return `<sup>[${node.number}]</sup>`;
      case 'file-image':
      case 'data-image':
        return pictures?.get(node) ?? escapeHtml(node.alt);
      case 'math':
        return escapeHtml(formulaSource(node.tex, node.display));
      case 'break':
        return '<br>';
      default:
        return `<${node.kind}>${inlines(node.children)}</${node.kind}>`;
    }
  }

  function item({ checked, blocks }: ListItem): string {
    return `<li>${checked === undefined ? '' : checked ? '☑ ' : '☐ '}${tight(blocks)}</li>`;
  }

  function table(node: Table): string {
    const row = (cells: Row, tag: 'th' | 'td'): string => {
      const cell = (nodes: Inline[], column: number): string =>
        `<${tag} style="${STYLES[tag]}; text-align: ${node.align[column] ?? 'start'}">${inlines(nodes)}</${tag}>`;
      return `<tr>${cells.map(cell).join('')}</tr>`;
    };
    const body = node.rows.map((cells) => row(cells, 'td')).join('');
    return `<table style="${STYLES.table}"${direction(node)}><thead>${row(node.header, 'th')}</thead><tbody>${body}</tbody></table>`;
  }

  function block(node: Block): string {
    const dir = direction(node);
    switch (node.kind) {
      case 'paragraph':
        return `<p${dir}>${inlines(node.children)}</p>`;
      case 'heading':
        return `<h${node.level}${dir}>${inlines(node.children)}</h${node.level}>`;
      case 'list': {
        const items = node.items.map(item).join('');
        return node.start === undefined
          ? `<ul${dir}>${items}</ul>`
          : `<ol start="${node.start}"${dir}>${items}</ol>`;
      }
      case 'code':
        if (pictures?.has(node)) return `<p>${pictures.get(node)}</p>`;
        return `<pre style="${STYLES.pre}"><code>${escapeHtml(node.code)}</code></pre>`;
      case 'source':
        return `<pre style="${STYLES.pre}">${escapeHtml(node.text)}</pre>`;
      case 'table':
        return table(node);
      case 'math':
        return `<p>${inline(node)}</p>`;
      case 'quote':
        return `<blockquote${dir}>${flow(node.blocks)}</blockquote>`;
      case 'footnote':
        return `<div${dir}>[${node.number}] ${tight(node.blocks)}</div>`;
      case 'rule':
        return '<hr>';
    }
  }

  const isOneLine = blocks.length === 1 && blocks[0]?.kind === 'paragraph' && !direction(blocks[0]);
  const [tag, content] = isOneLine ? ['span', tight(blocks)] : ['div', flow(blocks)];
  return `<meta charset="utf-8"><${tag} ${MARKDOWN_MARK}="">${content}</${tag}>`;
}
