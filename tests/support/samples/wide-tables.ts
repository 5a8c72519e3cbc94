const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** Tables that only just fit a page, and one that does not. No number in them may be broken. */
export const WIDE_TABLES = [
  [
    'Company Ticker Revenue EBITDA Income Growth Value Recommendation'.split(' '),
    'Motorworks MTW3.DE $322,284,000 $48,120,500 -$17,945,000 -12.5% $61,234,567,890 Outperform'.split(' '),
  ],
  [
    ['Metric', ...MONTHS, 'Total'],
    ['Revenue', ...MONTHS.map((_, index) => `${index === 2 ? '-' : ''}${12 + index},345`), '215,796'],
  ],
  [
    ['Metric', ...MONTHS],
    ['Costs', ...MONTHS.map((_, index) => `-$${12 + index},345,678`)],
  ],
].map(([header, cells]) => ({
  cells: [...header, ...cells],
  markdown: [header, header.map(() => '--:'), cells].map((row) => `| ${row.join(' | ')} |`).join('\n'),
}));
