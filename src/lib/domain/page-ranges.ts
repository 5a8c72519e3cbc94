/** Lists of pages, written as in a print dialog: "1, 3-5". */

/** The pages that a list names, in order. A range may be open at its end, or run past the last page. */
export function parsePages(list: string, pageCount: number): number[] {
  const pages = new Set<number>();
  for (const part of list.split(',')) {
    const [, from, dash, to] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Infinity) : Number(from)];
    if (!(first >= 1 && last >= first)) throw new Error(`Give pages such as "3" or "1,3-5", not "${list}".`);
    if (first > pageCount) throw new Error(`There is no page ${first}. The last is ${pageCount}.`);
    for (let page = first; page <= Math.min(last, pageCount); page++) pages.add(page);
  }
  return [...pages].sort((a, b) => a - b);
}

/** Writes pages that are in order as a list that `parsePages` reads. */
export function formatPages(pages: number[]): string {
  const firsts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const lasts = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join(', ');
}

/** "page 3" or "pages 1, 3-5" */
export function namePages(pages: number[]): string {
  return `${pages.length === 1 ? 'page' : 'pages'} ${formatPages(pages)}`;
}
