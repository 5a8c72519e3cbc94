/**
 * Typst keeps a line of plain text on one page with its footnote, but not a line in a table, a list or a quote. Where
 * the two have come apart, the page is ended before the row, item or paragraph, which then takes its note along.
 */
import { element, group, type Content, type Element } from './content';

const BREAK = element('page-break');
/** With more characters than this before the mark, a break would leave too much of the page empty. */
const LONGEST_LEAD = 600;

/** A child of an element. */
interface Place {
  parent: Element;
  index: number;
}

/** The way to a note's mark, from the inside out. There is none to a mark inside another note. */
function pathTo(parent: Content, number: number): Place[] | undefined {
  if (typeof parent === 'string') return undefined;
  if (parent.type === 'footnote') return parent.props.number === number ? [] : undefined;
  for (const [index, child] of parent.children.entries()) {
    const path = pathTo(child, number);
    if (path) return [...path, { parent, index }];
  }
  return undefined;
}

/** How many characters there are, without those of notes. */
function lengthOf(content: Content): number {
  if (typeof content === 'string') return content.length;
  return content.type === 'footnote' ? 0 : content.children.reduce((sum, child) => sum + lengthOf(child), 0);
}

function isHeading(content: Content): boolean {
  if (typeof content === 'string') return false;
  const { type, children } = content;
  return type === 'heading' || (['group', 'direction'].includes(type) && children.every(isHeading));
}

/** What stands in place of a table with a break before a cell's row. Nothing, if that row is the first. */
function splitTable({ parent: { children, props }, index }: Place): Content[] | undefined {
  const header = children
    .slice(0, 1)
    .filter((child): child is Element => typeof child !== 'string' && child.type === 'header');
  const start = index - ((index - header.length) % (props.widths as number[]).length);
  if (index < header.length || start === header.length) return undefined;
  const repeated = header.filter(({ props }) => props.repeat);
  return [
    element('table', children.slice(0, start), props),
    BREAK,
    element('table', [...repeated, ...children.slice(start)], { ...props, header: repeated.length > 0 }),
  ];
}

function splitList({ parent: { children, props }, index }: Place): Content[] | undefined {
  if (index === 0) return undefined;
  const { start, checked } = props as { start: number | null; checked: unknown[] };
  const rest = { ...props, start: start === null ? null : start + index, checked: checked.slice(index) };
  return [
    element('list', children.slice(0, index), props),
    BREAK,
    element('list', children.slice(index), rest),
  ];
}

/** Puts a break before a child and the headings above it. Returns false if nothing precedes them in their parent. */
function breakAt(place: Place): boolean {
  const { parent } = place;
  if (parent.type === 'table' || parent.type === 'list') {
    const parts = parent.type === 'table' ? splitTable(place) : splitList(place);
    if (parts) Object.assign(parent, group(parts));
    return !!parts;
  }
  const previous = parent.children.slice(0, place.index).findLastIndex((child) => !isHeading(child));
  if (previous >= 0) parent.children.splice(previous + 1, 0, BREAK);
  return previous >= 0;
}

/** Ends the page before the row, item or quoted paragraph that mentions a note. Returns whether it could. */
export function breakBeforeMention(root: Content, number: number): boolean {
  const path = pathTo(root, number) ?? [];
  if (!path.some(({ parent }) => ['table', 'list', 'quote'].includes(parent.type))) return false;
  const depth = path.findIndex(({ parent }) => ['cell', 'paragraph', 'heading'].includes(parent.type)) + 1;
  const lead = path.slice(0, depth).flatMap(({ parent, index }) => parent.children.slice(0, index));
  if (depth === 0 || lengthOf(group(lead)) > LONGEST_LEAD) return false;
  return path.slice(depth).some((place) => place.parent.type !== 'header' && breakAt(place));
}
