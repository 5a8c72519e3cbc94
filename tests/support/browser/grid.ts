import type { Page } from '@playwright/test';

/** Drives the grid that shows a CSV file or a workbook. */
export function tableGrid(page: Page) {
  const grid = page.getByRole('grid');
  return {
    grid,
    /** A click on a header selects its column. */
    header: (name: string) => grid.getByRole('columnheader', { name, exact: true }),
    cell: (name: string) => grid.getByRole('gridcell', { name, exact: true }),
    /** The drawn cells of a column, which is counted from 0. */
    column: (index: number) => grid.locator(`[role="gridcell"][aria-colindex="${index + 2}"]`),
    /** Sorts ascending, and descending when called again. */
    sort: (name: string) => grid.getByRole('button', { name: `Sort by ${name}`, exact: true }).click(),
    /** It reads like "Sum 1,200.50 Count 2". */
    selection: page.getByRole('status', { name: 'Selection' }),
  };
}
