import { RecentValues } from '$lib/base/recent';
import type { FilePlace, PagedView } from '$lib/domain/file-places';
import type { Zoom } from './controls/zoom';

const MAX_REMEMBERED = 100;

/** How the user left a document. It is kept while the tab is open, since another file or revision unmounts the viewer. */
class RememberedView implements PagedView {
  page = 1;
  zoom: Zoom = 'fit';
  #followed: FilePlace | undefined;

  /** The page that a link leads to, unless the viewer has gone there already and the user may have read on. */
  follow(place: FilePlace | undefined): number | undefined {
    if (place === this.#followed) return undefined;
    this.#followed = place;
    return place?.page;
  }
}

const views = new RecentValues(MAX_REMEMBERED, () => new RememberedView());

/** The record for a file. Its fields are changed in place. */
export function rememberedView(fileId: string): RememberedView {
  return views.get(fileId);
}
