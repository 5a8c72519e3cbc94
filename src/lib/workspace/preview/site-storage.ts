/** Keeps the `localStorage` of pages in the workspace's document (`store/documents/page-data.ts`). */
import { toHexString } from 'lib0/buffer';
import { digest } from 'lib0/hash/sha256';
import type * as Y from 'yjs';
import type { Unsubscribe } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import {
  changesIn,
  MAX_STORAGE_KEYS,
  StorageItems,
  type StorageChange,
} from '$lib/sandbox/preview/storage-items';
import {
  addStamp,
  entriesOf,
  itemMap,
  siteMap,
  siteOf,
  sitesInUse,
  stampMap,
  type StoredItem,
} from '$lib/store/documents/page-data';
import { Prunings } from '$lib/store/documents/prunings';
import { deletedFiles } from '../files/deleted-files';
import type { Workspace } from '../files/workspace';
import { releasePrunedBlobs } from '../revisions/release-blobs';
import type { Stamp } from './access';
import { WriteBudget } from './write-budget';

/** Yjs remembers each key that a map ever had. Once a site has had this many, it uses the old ones again. */
const MAX_SLOTS = 2 * MAX_STORAGE_KEYS;

/** `writer` is what was passed to `change`, and is undefined for a change by another tab or device. */
type Watcher = (changes: StorageChange[], writer?: object) => void;

const sites = new WeakMap<Y.Doc, Map<string, SiteStorage>>();

/** A copy of what a page has in its `localStorage`. */
export function readPageStorage(workspace: Workspace, fileId: string): Map<string, string> {
  return new Map(SiteStorage.of(workspace, predecessorOf(workspace, fileId) ?? fileId).items);
}

/** Gives a new page the data of a deleted one with the same path, as when Regenerate undoes a page and writes it again. */
export function inheritStorage(workspace: Workspace, fileId: string): void {
  const predecessor = predecessorOf(workspace, fileId);
  if (predecessor) shareStorage(workspace, predecessor, fileId);
}

function predecessorOf(workspace: Workspace, fileId: string): string | undefined {
  const sites = siteMap(workspace.volumeOf(fileId).table.doc);
  if (sites.has(fileId)) return undefined;
  const path = workspace.get(fileId)?.path;
  return deletedFiles(workspace).find((file) => file.path === path && sites.has(file.id))?.id;
}

/** Empties a page's `localStorage` at once. As a pruning, that also leaves no trace on any device or in the bucket. */
export function clearPageStorage(workspace: Workspace, fileId: string): Promise<void> {
  const volume = workspace.volumeOf(fileId);
  const { doc } = volume.table;
  SiteStorage.of(workspace, fileId).clear();
  new Prunings(doc).addClearing(siteOf(doc, fileId));
  return releasePrunedBlobs(volume, []);
}

/**
 * Lets a page with no data share that of the page which links to it, from now on. It never works the other way, or any
 * page could read or overwrite another's data just by linking to it.
 */
export function shareStorage(workspace: Workspace, from: string, to: string): void {
  const { doc } = workspace.volumeOf(from).table;
  if (doc !== workspace.volumeOf(to).table.doc || SiteStorage.of(workspace, to).items.size > 0) return;
  const [site, joining] = [siteOf(doc, from), siteOf(doc, to)];
  if (site === joining) return;
  const members = [...siteMap(doc)].flatMap(([file, member]) => (member?.site === joining ? file : []));
  doc.transact(() => {
    for (const file of [from, to, ...members]) siteMap(doc).set(file, { file, site });
  });
}

/** One site's storage in this tab. It is ahead of the document by the writes that wait for the budget. */
export class SiteStorage {
  readonly #items = new StorageItems();
  /** The key of the item that each slot, a key of the document's map, holds. */
  readonly #slots = new Map<string, string>();
  readonly #unsaved = new Map<string, string | null>();
  readonly #watchers = new Set<Watcher>();
  readonly #budget = new WriteBudget(() => this.save());

  static of(workspace: Workspace, fileId: string): SiteStorage {
    const { doc } = workspace.volumeOf(fileId).table;
    const site = siteOf(doc, fileId);
    const open = sites.get(doc) ?? new Map<string, SiteStorage>();
    const storage = open.get(site) ?? new SiteStorage(doc, site);
    sites.set(doc, open.set(site, storage));
    return storage;
  }

  private constructor(
    private readonly doc: Y.Doc,
    private readonly site: string,
  ) {
    this.#read();
    itemMap(doc).observe(({ keysChanged, transaction }) => {
      const isConcerned = [...keysChanged].some((slot: string) => slot.startsWith(`${site}.`));
      if (isConcerned && transaction.origin !== this) this.#read();
    });
  }

  get items(): ReadonlyMap<string, string> {
    return this.#items.all;
  }

  /** The stamps of all that has ever written here. */
  get stamps(): Stamp[] {
    return entriesOf(stampMap(this.doc), this.site).map(([, { stamp, inert }]) => ({ stamp, inert }));
  }

  watch(watcher: Watcher): Unsubscribe {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Applies the writes of the page in `file`, which is made of files with these stamps. False if they do not fit. */
  change(changes: StorageChange[], writer: { file: string; stamps(): Stamp[] }): boolean {
    if (!this.#items.fits(changes)) return false;
    const { doc, site } = this;
    const { file, stamps } = writer;
    doc.transact(() => {
      if (!siteMap(doc).has(file)) siteMap(doc).set(file, { file, site });
      for (const { stamp, inert } of stamps()) addStamp(doc, { site, stamp, ...(inert && { inert }) });
    });
    this.#write(changes, writer);
    this.#budget.schedule();
    return true;
  }

  clear(): void {
    this.#write([...this.items.keys()].map((key) => [key, null]));
    this.save();
  }

  /** Puts the waiting writes into the document at once. */
  save(): void {
    const changes = [...this.#unsaved];
    const isErased = !sitesInUse(siteMap(this.doc).values()).has(this.site);
    this.#unsaved.clear();
    if (changes.length === 0 || isErased) return;
    this.#budget.spend(changes);
    const map = itemMap(this.doc);
    const changed = new Set(changes.map(([key]) => key));
    this.doc.transact(() => {
      for (const [slot, key] of this.#slots) {
        if (!changed.has(key)) continue;
        map.delete(slot);
        this.#slots.delete(slot);
      }
      const known = [...map._map.keys()].filter((slot) => slot.startsWith(`${this.site}.`));
      const spare = known.length < MAX_SLOTS ? [] : known.filter((slot) => !map.has(slot));
      for (const [key, value] of changes) {
        if (value === null) continue;
        const slot = spare.pop() ?? this.#slotOf(key);
        map.set(slot, { site: this.site, json: JSON.stringify([key, value]) });
        this.#slots.set(slot, key);
      }
    }, this);
  }

  /** Every device finds the same slot for a key, so that they merge key by key. It is a hash, since it outlasts the item. */
  #slotOf(key: string): string {
    let slot = `${this.site}.${toHexString(digest(encodeText(JSON.stringify(key)))).slice(0, 16)}`;
    while (this.#slots.has(slot)) slot += '+';
    return slot;
  }

  #write(changes: StorageChange[], writer?: object): void {
    for (const change of this.#apply(changes, writer)) this.#unsaved.set(...change);
  }

  /** Returns the changes that made a difference. */
  #apply(changes: StorageChange[], writer?: object): StorageChange[] {
    const real = changes.filter(([key, value]) => (this.items.get(key) ?? null) !== value);
    this.#items.apply(real);
    if (real.length > 0) for (const watcher of [...this.#watchers]) watcher(real, writer);
    return real;
  }

  #read(): void {
    const stored = new Map<string, string | null>([...this.items.keys()].map((key) => [key, null]));
    this.#slots.clear();
    for (const [slot, entry] of entriesOf(itemMap(this.doc), this.site).sort(([a], [b]) => (a < b ? -1 : 1)))
      for (const [key, value] of parseItem(entry)) {
        this.#slots.set(slot, key);
        stored.set(key, value);
      }
    this.#apply([...stored].filter(([key]) => !this.#unsaved.has(key)));
  }
}

/** Empty if the entry is damaged. */
function parseItem({ json }: StoredItem): StorageChange[] {
  try {
    return changesIn([JSON.parse(json)]);
  } catch {
    return [];
  }
}
