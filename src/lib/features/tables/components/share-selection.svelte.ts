import { untrack } from 'svelte';
import type { FileSelection, ViewerProps } from '$lib/ui/preview/viewer-types';
import { parsePlace } from '../grid/places';
import type { Selection } from '../grid/selection';
import type { Source } from '../table-client';
import { entriesOf } from '../view/settings';
import type { GridState } from './grid-state.svelte';

/** Tells the host what the user selects, and selects the place that the host asks for. */
export function shareSelection(grid: GridState, host: Pick<ViewerProps, 'place' | 'onselect'>): void {
  let last: { selection?: Selection; source?: Source; where?: string } = {};

  function report(described: FileSelection): void {
    const { selection, shown } = grid;
    const isUsersAct = selection !== last.selection || shown?.source === last.source;
    // A selection that has grown or moved because the file changed is not one that the user made.
    if (isUsersAct || described.where === last.where) host.onselect(described);
    last = { selection, source: shown?.source, where: described.where };
  }

  $effect(() => {
    const { range, complete } = grid;
    if (range && complete) return grid.ask((service) => service.describe(range), report);
    if (range || !last.selection) return;
    last = {};
    untrack(() => host.onselect(undefined));
  });

  let visited: ViewerProps['place'];
  $effect(() => {
    const { place } = host;
    const { range } = parsePlace(place?.where) ?? {};
    if (!range || place === visited || !grid.complete || grid.viewport.height === 0) return;
    const { firstRow, settings } = grid.complete;
    // The place counts the rows of the file, so they must be in the file's order first.
    if (settings.sort || entriesOf(settings.filters).length > 0)
      return untrack(() => grid.arrange({ sort: undefined, filters: {} }));
    visited = place;
    untrack(() => {
      const anchor = { row: range.top - firstRow, column: range.left };
      grid.goTo(anchor);
      grid.selection = { anchor, focus: { row: range.bottom - firstRow, column: range.right } };
      last = { selection: grid.selection };
    });
  });
}
