export type Mode = 'single' | 'multiple' | 'range';

export type Selection = Date | Date[] | { from?: Date; to?: Date } | undefined;

/** The start of the day that many days later. */
export function addDays(day: Date, count: number): Date {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + count);
}

export function isSameDay(a: Date, b: Date): boolean {
  return a.toDateString() === b.toDateString();
}

/** The days of the whole weeks that a month touches. */
export function weeksOf(month: Date, weekStartsOn: number): Date[] {
  const first = new Date(month.getFullYear(), month.getMonth());
  const lead = (first.getDay() - weekStartsOn + 7) % 7;
  const days = new Date(month.getFullYear(), month.getMonth() + 1, 0).getDate();
  return Array.from({ length: Math.ceil((lead + days) / 7) * 7 }, (_, index) => addDays(first, index - lead));
}

export function isMarked(selection: Selection, day: Date): boolean {
  if (!selection) return false;
  if (selection instanceof Date) return isSameDay(selection, day);
  if (Array.isArray(selection)) return selection.some((each) => isMarked(each, day));
  const { from, to = from } = selection;
  return !!from && !!to && day >= addDays(from, 0) && day <= to;
}

/** The selection after a click on a day. */
export function select(mode: Mode, selection: Selection, day: Date): Selection {
  if (mode === 'single') return day;
  if (mode === 'multiple') {
    const days = (selection ?? []) as Date[];
    return isMarked(days, day) ? days.filter((each) => !isSameDay(each, day)) : [...days, day];
  }
  const { from, to } = (selection ?? {}) as { from?: Date; to?: Date };
  if (!from || to) return { from: day, to: undefined };
  return day < from ? { from: day, to: from } : { from, to: day };
}
