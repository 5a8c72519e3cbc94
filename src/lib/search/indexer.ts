import { storedHashes } from '$lib/store/blob-queries';
import { entriesChangedAfter } from '$lib/store/catalog';
import { isQuotaError } from '$lib/store/database';
import { readDeviceId, type StoreReader } from '$lib/store/reader';
import type { IndexDatabase } from './index-database';
import { groupBySize, isSearched, pagePrefix, pagesOf, sizeOf, type Page } from './pages';
import { buildSegment } from './segment';

/** Increase it when the form of pages, terms or segments changes. The index is then built again. */
const INDEX_VERSION = 2;
const SEGMENT_SIZE = 500_000;
const DOCUMENTS_PER_STEP = 200;

export interface StepOptions {
  /** `if-missing` builds the index if there is none. `afresh` discards the index and builds it again. */
  build?: 'if-missing' | 'afresh';
  /** Documents that are changing fast, and can wait unless they are deleted. */
  busy?: string[];
}

/**
 * Brings the index up to date with the store, a batch at a time. Tabs take turns, and an interrupted batch changes
 * nothing.
 */
export class Indexer {
  constructor(
    private readonly source: StoreReader,
    private readonly index: IndexDatabase,
  ) {}

  /** Does one batch, and gives the number of documents that are left. */
  step(options: StepOptions): Promise<number> {
    return navigator.locks.request(this.index.name, () =>
      this.#step(options).catch(async (error: unknown) => {
        if (!isQuotaError(error)) throw error;
        // The user's own data needs the room more, and deleted text must not stay for lack of it.
        await this.index.empty();
        throw new Error('There is no room for the search index. Free some storage and try again.');
      }),
    );
  }

  async #step({ build, busy = [] }: StepOptions): Promise<number> {
    const { index } = this;
    if (!(await this.#markChangedStale(build))) return 0;
    await this.#markFetchedStale();
    const next = await index.stale.orderBy('urgency').reverse().toArray();
    const waiting = next.filter(({ doc, urgency }) => urgency === Infinity || !busy.includes(doc));

    const docs: string[] = [];
    const added: Page[] = [];
    const removed = new Set<string>();
    let size = 0;
    for (const { doc } of waiting.slice(0, DOCUMENTS_PER_STEP)) {
      if (size >= SEGMENT_SIZE) break;
      const known = new Set(await index.pages.where('id').startsWith(pagePrefix(doc)).primaryKeys());
      for (const { id, awaits, read } of await pagesOf(this.source, doc)) {
        if (known.delete(id)) continue;
        const passages = await read();
        added.push({ id, doc, passages, awaits });
        size += sizeOf(passages);
      }
      for (const id of known) removed.add(id);
      docs.push(doc);
    }
    if (docs.length > 0) await this.#replace(docs, added, removed);
    return waiting.length - docs.length;
  }

  /**
   * Marks the documents that changed after the cursor as stale, and advances it. Returns false if there is no index to
   * update.
   */
  async #markChangedStale(build: StepOptions['build']): Promise<boolean> {
    const { index } = this;
    const source = `${INDEX_VERSION} ${await readDeviceId(this.source)}`;
    const progress = build === 'afresh' ? undefined : await index.progress.get(source);
    if (!progress) await index.empty();
    if (!progress && !build) return false;

    const cursor = progress?.cursor ?? 0;
    const changed = await entriesChangedAfter(this.source, cursor);
    if (changed.length === 0 && progress) return true;
    const stale = changed
      .filter(({ id, deleted }) => isSearched(id) && (progress ?? !deleted))
      .map(({ id, seq, deleted }) => ({ doc: id, urgency: deleted ? Infinity : seq }));
    await index.write(async () => {
      await index.stale.bulkPut(stale);
      await index.progress.put({ source, cursor: changed.at(-1)?.seq ?? cursor });
    });
    return true;
  }

  /**
   * Marks documents as stale if a file's content has been downloaded since they were indexed. A download is not a
   * commit, so the cursor misses it.
   */
  async #markFetchedStale(): Promise<void> {
    const { index } = this;
    const awaited = (await index.pages.orderBy('awaits').keys()) as string[];
    const arrived = await storedHashes(this.source, awaited);
    const docs = new Set((await index.pages.where('awaits').anyOf(arrived).toArray()).map(({ doc }) => doc));
    for (const doc of docs) if (!(await index.stale.get(doc))) await index.stale.put({ doc, urgency: 0 });
  }

  /** A segment that loses a page is built again from the rest, so no word of that page stays behind. */
  async #replace(docs: string[], added: Page[], removed: Set<string>): Promise<void> {
    const { index } = this;
    const touched = removed.size > 0 ? await index.segments.where('docs').anyOf(docs).toArray() : [];
    const broken = touched.filter(({ pages }) => pages.some(({ id }) => removed.has(id)));
    // New pages are merged with an existing small segment, so that segments stay few as messages arrive one by one.
    const small =
      added.length > 0
        ? await index.segments
            .where('size')
            .below(SEGMENT_SIZE / 4)
            .limit(1)
            .toArray()
        : [];
    const old = new Map([...broken, ...small].map(({ id, pages }) => [id, pages]));

    const keptIds = [...old.values()].flat().flatMap(({ id }) => (removed.has(id) ? [] : id));
    const kept = (await index.pages.bulkGet(keptIds)).filter((page) => page !== undefined);
    const groups = groupBySize([...kept, ...added], SEGMENT_SIZE, ({ passages }) => sizeOf(passages));
    const segments = groups.map(buildSegment);
    await index.write(() =>
      Promise.all([
        index.pages.bulkDelete([...removed]),
        index.segments.bulkDelete([...old.keys()]),
        index.stale.bulkDelete(docs),
        index.pages.bulkPut(added),
        index.segments.bulkPut(segments),
      ]),
    );
  }
}
