import { throttle } from '$lib/base/async';
import { LINGER_MS } from '$lib/sandbox/preview/connection';
import { temporaryStorage, type PageStorage, type StorageChange } from '$lib/sandbox/preview/storage-items';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { siteMap, stampMap } from '$lib/store/documents/page-data';
import type { Workspace } from '../files/workspace';
import type { Stamp } from './access';
import { clearPageStorage, inheritStorage, SiteStorage } from './site-storage';

export interface DataUser {
  /** Ends the load. */
  signal: AbortSignal;
  /** The stamps of all that the load is made of by now. */
  stamps(): Stamp[];
  /** Another tab or device has changed the data. */
  onstored(changes: StorageChange[]): void;
  /** Called at once, and whenever the storage gets its first item or loses its last. */
  onfill(hasData: boolean): void;
}

/** Gives each load of a previewed page its `localStorage`, and sees that nothing is left unsaved. */
export class PageData {
  readonly #open = new AbortController();
  /** Counts the clearings, so that a page cannot write its data back as it closes. */
  #clearings = 0;

  /** `onchange` is called when the stamps of the data, or the pages that share it, may have changed. */
  constructor(
    private readonly workspace: Workspace,
    private readonly id: string,
    onchange: () => void,
  ) {
    inheritStorage(workspace, id);
    const { signal } = this.#open;
    const volume = workspace.volumeOf(id);
    const maps = [siteMap(volume.table.doc), stampMap(volume.table.doc)];
    for (const map of maps) map.observe(onchange);
    const saveNow = (): void => {
      this.site.save();
      void volume.store.flush();
    };
    addEventListener('beforeunload', saveNow, { signal });
    addEventListener('visibilitychange', saveNow, { signal });
    // The conversation may close along with the page, whose last writes are still on their way.
    const document = volume.store.open(workspaceDoc(volume.id)).catch(() => undefined);
    signal.addEventListener('abort', () => {
      for (const map of maps) map.unobserve(onchange);
      setTimeout(() => void document.then((handle) => handle?.release()), LINGER_MS);
    });
  }

  get site(): SiteStorage {
    return SiteStorage.of(this.workspace, this.id);
  }

  /** For an earlier revision, whose code must not damage the present data. */
  copy(): PageStorage {
    return temporaryStorage(this.site.items);
  }

  connect({ signal, stamps, onstored, onfill }: DataUser): PageStorage {
    const { site } = this;
    const clearings = this.#clearings;
    const writer = { file: this.id, stamps };
    let hasData = site.items.size > 0;
    onfill(hasData);
    const unwatch = site.watch((changes, from) => {
      if (hasData !== site.items.size > 0) onfill((hasData = !hasData));
      if (from !== writer) onstored(changes);
    });
    signal.addEventListener('abort', unwatch);
    const lastSave = throttle(0, () => site.save());
    return {
      items: () => site.items,
      change: (changes) => {
        if (clearings !== this.#clearings || !this.workspace.get(this.id)) return true;
        if (this.#open.signal.aborted) lastSave.schedule();
        return site.change(changes, writer);
      },
    };
  }

  clear(): Promise<void> {
    this.#clearings++;
    return clearPageStorage(this.workspace, this.id);
  }

  close(): void {
    this.site.save();
    this.#open.abort();
  }
}
