import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import { isEmpty, type TableCell } from '../sources/table';
import { EXCEL_DIGITS, hundredth } from '../values/decimal';
import { containing } from '../values/match';
import { compareText, foldText } from '../values/text';
import type { ColumnReader } from './column-reader';
import type { Filter } from './settings';

const ORDER_TESTS = {
  is: (order: number) => order === 0,
  above: (order: number) => order > 0,
  atLeast: (order: number) => order >= 0,
  below: (order: number) => order < 0,
  atMost: (order: number) => order <= 0,
};

/** A filter whose value is a number or a date compares numbers or dates, and any other compares text. */
export function cellTest({ condition, value }: Filter, reader: ColumnReader): (cell: TableCell) => boolean {
  const text = foldText(value.trim());
  const opposite = (other: Filter['condition']): ((cell: TableCell) => boolean) => {
    const test = cellTest({ condition: other, value }, reader);
    return (cell) => !test(cell);
  };
  if (condition === 'empty') return isEmpty;
  if (condition === 'filled') return opposite('empty');
  if (condition === 'contains') return containing(value.trim());
  if (condition === 'lacks') return opposite('contains');
  if (condition === 'isNot') return opposite('is');

  const passes = ORDER_TESTS[condition];
  const typed = reader.value({ text: value.trim() });
  // People type the number that they see, so 90 stands for 90% where the cell is a percentage.
  const asPercent =
    typed && readNumber(value)?.unit === '' ? { ...typed, amount: hundredth(String(typed.amount)) } : typed;
  return (cell) => {
    const wanted = cell.text.includes('%') ? asPercent : typed;
    const shown = foldText(cell.text.trim());
    // A workbook may show 99.6 as 100. That cell "is" 100, but is not "at least" 100.
    if (shown === text && (condition === 'is' || !wanted)) return passes(0);
    if (!wanted) return condition !== 'is' && shown !== '' && passes(compareText(shown, text));
    const found = reader.value(cell);
    if (found?.kind !== wanted.kind) return false;
    // A date without a time stands for the whole day.
    const wholeDay = wanted.kind === 'date' && Number.isInteger(wanted.amount);
    const amount = cell.number === undefined ? found.amount : Number(found.amount.toPrecision(EXCEL_DIGITS));
    const order = (wholeDay ? Math.floor(amount) : amount) - wanted.amount;
    // Long numbers, such as ids, can differ in digits that a double does not keep.
    return passes(
      order === 0 && !Number.isSafeInteger(Math.trunc(wanted.amount)) ? compareText(shown, text) : order,
    );
  };
}
