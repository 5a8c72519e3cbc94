/** Reading and finding text in a part of the app's own page, such as a rendered Markdown file. */
import { excerpt } from '$lib/base/text';
import type { FileSelection } from '$lib/domain/file-places';
import { quote } from '$lib/workspace/formats/quote';

const HEADING_LENGTH = 200;
/** A text is looked for by this many of its first characters. */
const SOUGHT_LENGTH = 60;

/** The range that is selected within `root`. */
export function selectedRange(root: HTMLElement): Range | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  // A triple click on the last paragraph ends the range just outside it, so only the start is checked.
  return range && root.contains(range.startContainer) ? range : undefined;
}

/** The selected text, with the heading above it as its place. */
export function describeSelection(root: HTMLElement, range: Range): FileSelection {
  const heading = [...root.querySelectorAll('h1, h2, h3, h4, h5, h6')].findLast(
    (element) => element.contains(range.startContainer) || range.comparePoint(element, 0) < 0,
  );
  const title = excerpt(heading?.textContent ?? '', HEADING_LENGTH);
  const inside = range.cloneRange();
  if (!root.contains(range.endContainer)) inside.setEnd(root, root.childNodes.length);
  return { where: title && `under “${title}”`, text: quote(inside) };
}

/** Finds the start of a text, however it is spaced and split among elements. */
export function findText(root: HTMLElement, text: string): Range | undefined {
  const wanted = text.replace(/\s+/g, '');
  const nodes: { node: Text; start: number }[] = [];
  let all = '';
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    nodes.push({ node, start: all.length });
    all += node.data.replace(/\s+/g, '');
  }
  const start = wanted.slice(0, SOUGHT_LENGTH);
  // The marks for formulas, raised text and strikes are not on the page.
  const sought = [wanted, start, start.split(/[$<~|]/)[0]].find((each) => each && all.includes(each));
  if (!sought) return undefined;

  const pointAt = (index: number, shift: number): [Node, number] => {
    const { node, start } = nodes.findLast((each) => each.start <= index) as (typeof nodes)[number];
    const letters = /\S/g;
    for (let count = start; count <= index; count++) letters.test(node.data);
    return [node, letters.lastIndex - 1 + shift];
  };
  const from = all.indexOf(sought);
  const range = new Range();
  range.setStart(...pointAt(from, 0));
  range.setEnd(...pointAt(from + sought.length - 1, 1));
  return range;
}
