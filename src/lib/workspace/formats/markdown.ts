/**
 * Writes a GFM table whose header is the first row. Cells are Markdown, and short rows are filled up. Nothing is
 * padded, since a model pays for each space.
 */
export function markdownTable(rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return '';
  const lines = rows.map((row) => markdownRow(Array.from({ length: width }, (_, index) => row[index] ?? '')));
  lines.splice(1, 0, markdownRow(Array<string>(width).fill('---')));
  return lines.join('\n');
}

/** One line of a table. A line break in a cell becomes `<br>`. */
export function markdownRow(cells: readonly string[]): string {
  const written = cells.map((cell) =>
    cell
      .trim()
      .replaceAll('|', '\\|')
      .replace(/[\r\n]+/g, '<br>'),
  );
  return `| ${written.join(' | ')} |`;
}

/** A link, or only the address where that is also its text. */
export function markdownLink(text: string, url: string): string {
  if (text === url || `mailto:${text}` === url) return text;
  return `[${text}](${url.replace(/[\s()<>]/g, (sign) => ESCAPED_IN_URL[sign] ?? encodeURIComponent(sign))})`;
}

const ESCAPED_IN_URL: Record<string, string> = { '(': '%28', ')': '%29' };
