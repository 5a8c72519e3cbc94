import Dexie, { type Table } from 'dexie';
import type { Page } from './pages';
import type { Segment } from './segment';

export interface Progress {
  /** The index's version and the indexed store's device id. If either changes, the index is built again. */
  source: string;
  /** Every document that changed up to this `seq` is indexed, or is in `stale`. */
  cursor: number;
}

export function indexNameOf(storeName: string): string {
  return `${storeName}-search`;
}

/** Everything here is derived from the store, so it can be thrown away at any time. */
export class IndexDatabase extends Dexie {
  declare pages: Table<Page, string>;
  declare segments: Table<Segment, string>;
  /** Documents that have yet to be read, the highest `urgency` first. */
  declare stale: Table<{ doc: string; urgency: number }, string>;
  /** Has one row once the index exists. */
  declare progress: Table<Progress, string>;

  constructor(storeName: string) {
    super(indexNameOf(storeName), { chromeTransactionDurability: 'relaxed', cache: 'disabled' });
    this.version(2).stores({
      pages: 'id, awaits',
      segments: 'id, size, *docs',
      stale: 'doc, urgency',
      progress: 'source',
    });
  }

  write(job: () => Promise<unknown>): Promise<unknown> {
    return this.transaction('rw', this.tables, job);
  }

  async empty(): Promise<void> {
    await this.write(() => Promise.all(this.tables.map((table) => table.clear())));
  }
}
