/** An attribute on copied HTML. It says that the plain text beside it is the Markdown that it was made from. */
export const MARKDOWN_MARK = 'data-easel-markdown';

const CELL = 'border: 1px solid #999; padding: 4px 8px';
const CODE = "font-family: Consolas, Menlo, 'Courier New', monospace";

/** The only styles of copied HTML. Mail programs and word processors would show tables and code as bare text without them. */
export const STYLES = {
  table: 'border-collapse: collapse',
  th: CELL,
  td: CELL,
  code: CODE,
  pre: `${CODE}; white-space: pre-wrap`,
};
