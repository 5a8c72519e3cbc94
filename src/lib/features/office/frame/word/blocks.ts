/** Cuts the text that docx-preview has drawn into the blocks that pages are filled with. */
import { all } from '../dom';

/** What moves to the next page as a whole: a paragraph, or rows of a table that share a merged cell. */
export interface Block {
  nodes: HTMLElement[];
  /** The elements that it was in, from the outermost. Each page gets a copy of them. */
  parents: HTMLElement[];
  /** Whether Word recorded that a page begins with it. */
  startsPage?: boolean;
}

/** A break inside a text box does not turn the page. */
const RECORDED_BREAK = '.recorded-break:not(svg *, .stand-in *)';

/** The library puts the text in `article` elements, and the endnotes in a list after them. */
export function blocksOf(section: HTMLElement): Block[] {
  return all(section, ':scope > :is(article, ol)').flatMap((flow) =>
    all(flow, ':scope > *').flatMap((node) => {
      if (!(node instanceof HTMLTableElement)) return cutAtBreaks({ nodes: [node], parents: [flow] });
      return rowGroups(node).flatMap((nodes) => cutAtBreaks({ nodes, parents: [flow, node] }));
    }),
  );
}

export function isBlank(node: ParentNode): boolean {
  return !node.textContent?.trim() && !node.querySelector('img, svg, .not-shown, .stand-in');
}

function rowGroups(table: HTMLTableElement): HTMLElement[][] {
  const groups: HTMLElement[][] = [];
  let mergedUntil = 0;
  [...table.rows].forEach((row, index) => {
    if (index < mergedUntil) groups.at(-1)?.push(row);
    else groups.push([row]);
    for (const { rowSpan } of row.cells) mergedUntil = Math.max(mergedUntil, index + rowSpan);
  });
  return groups;
}

function cutAtBreaks(block: Block): Block[] {
  const { nodes, parents } = block;
  if (!nodes.some((node) => node.querySelector(RECORDED_BREAK))) return [block];
  // No cell can reach across two pages. The library keeps the cells that a merged one covers, but hides them.
  for (const cell of nodes.flatMap(cellsOf))
    if (cell instanceof HTMLTableCellElement) [cell.rowSpan, cell.style.display] = [1, ''];

  return nodes.flatMap((node) => {
    const blocks: Block[] = [{ nodes: [node], parents, startsPage: takeOpeningBreaks(node) }];
    for (let last = node; last.querySelector(RECORDED_BREAK);) {
      last = takeRest(last);
      blocks.push({ nodes: [last], parents, startsPage: true });
    }
    return blocks;
  });
}

/** The cells of a row. Any other block is its own only cell. */
function cellsOf(node: HTMLElement): HTMLElement[] {
  return node instanceof HTMLTableRowElement ? [...node.cells] : [node];
}

/** Says whether a block has a break before its first text, and if so removes that from each cell that opens with it. */
function takeOpeningBreaks(node: HTMLElement): boolean {
  const opening = (parent: HTMLElement): Element | undefined => {
    const mark = parent.querySelector(RECORDED_BREAK);
    if (!mark) return undefined;
    const before = new Range();
    before.setStart(parent, 0);
    before.setEndBefore(mark);
    return isBlank(before.cloneContents()) ? mark : undefined;
  };
  if (!opening(node)) return false;
  for (const cell of cellsOf(node)) opening(cell)?.remove();
  return true;
}

/** Moves what follows the first break in each of a block's cells to a copy of the block. */
function takeRest(node: HTMLElement): HTMLElement {
  const rests = cellsOf(node).map((cell) => {
    const rest = cell.cloneNode() as HTMLElement;
    const mark = cell.querySelector(RECORDED_BREAK);
    if (!mark) return rest;
    const after = new Range();
    after.selectNodeContents(cell);
    after.setStartAfter(mark);
    rest.append(after.extractContents());
    mark.remove();
    (rest.matches('p') ? rest : rest.querySelector('p'))?.classList.add('continued', 'unnumbered');
    return rest;
  });
  if (!(node instanceof HTMLTableRowElement)) return rests[0] as HTMLElement;
  const row = node.cloneNode() as HTMLElement;
  row.append(...rests);
  return row;
}
