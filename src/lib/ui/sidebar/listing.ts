import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Preferences } from '$lib/domain/preferences';
import { shownTags } from '$lib/domain/tags';
import type { FilterChoices, ListFilter } from '../entries';

/** A line of the sidebar's list. It is a conversation if it has a `row`, and otherwise a group's heading. */
export interface Line {
  key: string;
  group: string;
  row?: ConversationRow;
  /** How many parents it is nested under. */
  level?: number;
}

const RECENT = [
  { name: 'Today', daysBack: 0 },
  { name: 'Yesterday', daysBack: 1 },
  { name: 'Previous 7 days', daysBack: 7 },
  { name: 'Previous 30 days', daysBack: 30 },
];
const MONTH = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric' });

/** The rows that the Filter menu lets through. A child is hidden when its parent is archived or fails one of `filters`. */
export function filterRows(
  rows: readonly ConversationRow[],
  choices: FilterChoices,
  filters: ListFilter[] = [],
): ConversationRow[] {
  const { showArchived, tag } = choices;
  const byId = new Map(rows.map((row) => [row.id, row]));
  const isListed = (row: ConversationRow): boolean => {
    if (row.archived && !showArchived) return false;
    const parent = byId.get(row.parent ?? '');
    return parent && isNestedIn(parent, row)
      ? isListed(parent)
      : filters.every(({ passes }) => passes(row, choices));
  };
  return rows.filter((row) => isListed(row) && (tag === undefined || hasTag(row, tag)));
}

export function hasTag(row: ConversationRow, tag: string): boolean {
  return row.model?.model === tag || !!row.tags?.includes(tag);
}

/** A pinned child is not nested under its parent. Comparing depths keeps damaged rows from forming a cycle. */
function isNestedIn(parent: ConversationRow | undefined, { pinned, depth = 0 }: ConversationRow): boolean {
  return !!parent && !pinned && depth > (parent.depth ?? 0);
}

/** The chips of a card. A model's name filters the list as a tag does. */
export function labelsOf(row: ConversationRow, { showTags, showModels }: Preferences): string[] {
  const model = showModels && row.model ? [row.model.model] : [];
  return [...new Set([...(showTags ? shownTags(row.tags) : []), ...model])];
}

/** Every tag that these conversations show, in alphabetical order. */
export function tagsOf(rows: readonly ConversationRow[]): string[] {
  return shownTags([...new Set(rows.flatMap((row) => row.tags ?? []))]).sort((a, b) => a.localeCompare(b));
}

/** The local day or month that holds a time. */
function periodOf(time: number, today: Date): { name: string; start: number } {
  for (const { name, daysBack } of RECENT) {
    const start = new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysBack).getTime();
    if (time >= start) return { name, start };
  }
  const date = new Date(time);
  return { name: MONTH.format(date), start: new Date(date.getFullYear(), date.getMonth()).getTime() };
}

/** Groups rows that come newest first: the pinned ones, then the rest by date. Children follow their parent. */
export function linesOf(rows: readonly ConversationRow[], today: Date): Line[] {
  const lines: Line[] = [];
  const byId = new Map(rows.map((row) => [row.id, row]));
  const isNested = (row: ConversationRow): boolean => isNestedIn(byId.get(row.parent ?? ''), row);
  const nested = new Map<string | undefined, ConversationRow[]>();
  for (const row of rows.filter(isNested).sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0)))
    nested.set(row.parent, [...(nested.get(row.parent) ?? []), row]);
  const add = (group: string, row: ConversationRow, level = 0): void => {
    if (lines.at(-1)?.group !== group) lines.push({ key: `group/${group}`, group });
    lines.push({ key: row.id, group, row, level });
    for (const child of nested.get(row.id) ?? []) add(group, child, level + 1);
  };
  for (const row of rows) if (row.pinned) add('Pinned', row);
  let period = { name: '', start: Infinity };
  for (const row of rows) {
    if (row.pinned || isNested(row)) continue;
    if (row.updatedAt < period.start) period = periodOf(row.updatedAt, today);
    add(period.name, row);
  }
  return lines;
}
