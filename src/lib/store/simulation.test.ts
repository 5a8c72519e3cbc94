/** Several tabs on one database, with full storage, compaction, deletion and crashes, in seeded orders. One writes as format 1 did. */
import Dexie from 'dexie';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { newId } from '$lib/base/ids';
import type { Handle } from '$lib/base/pool';
import { compact, COMPACT_ABOVE_ROWS } from './compaction';
import { findUnmarked } from './deletion';
import { SETTINGS_DOC } from './documents/document-ids';
import { Settings } from './documents/settings';
import type { OpenDocument } from './open-document';
import { Store } from './store';

const DOCUMENTS = ['workspace/a', 'workspace/b', 'workspace/c', 'workspace/d'];
const PROJECT = { id: 'shared', name: 'Shared', instructions: 'Rules.' };
const OLD_TAB = 2;

interface Write {
  doc: string;
  text: string;
  hash?: string;
}

class Tab {
  readonly handles = new Map<string, Handle<OpenDocument>>();
  /** Writes that the tab has not yet shown as saved. */
  pending: Write[] = [];
  /** The step of a commit that fails, so that transactions break at their start and half-way. */
  fault: 'updates' | 'docs' | undefined;
  #whole = PROJECT;

  constructor(
    readonly store: Store,
    acknowledged: Write[],
  ) {
    const { updates, docs } = store.db;
    const [add, put] = [updates.add.bind(updates), docs.put.bind(docs)];
    const fail = (name: string) => Dexie.Promise.reject(new DOMException('Refused', name)) as never;
    updates.add = (row) => (this.fault === 'updates' ? fail('QuotaExceededError') : add(row));
    docs.put = (row) => (this.fault === 'docs' ? fail('UnknownError') : put(row));
    store.state.subscribe(({ status }) => status === 'saved' && acknowledged.push(...this.pending.splice(0)));
  }

  async open(id: string) {
    if (!this.handles.has(id)) this.handles.set(id, await this.store.open(id));
    return this.handles.get(id)!.value;
  }

  async write(doc: string, text: string) {
    const document = await this.open(doc);
    const hash = await this.store.blobs.put(doc, text);
    document.doc.getMap('writes').set(text, hash);
    this.pending.push({ doc, text, hash });
  }

  /** Adds a line to the project's instructions, or renames it. */
  async edit(field: 'name' | 'instructions', text: string, asFormat1: boolean) {
    const { doc } = await this.open(SETTINGS_DOC);
    const { projects } = new Settings(doc);
    // A tab of format 1 knows only the record that it last wrote itself.
    const project = (asFormat1 ? this.#whole : projects.get(PROJECT.id))!;
    const edited = { ...project, [field]: field === 'name' ? text : `${project.instructions}\n${text}` };
    if (asFormat1) doc.getMap('projects').set(PROJECT.id, (this.#whole = edited));
    else projects.put(edited);
    if (field === 'instructions') this.pending.push({ doc: SETTINGS_DOC, text });
  }

  close(id: string) {
    this.handles.get(id)?.release();
    this.handles.delete(id);
  }

  /** Whatever it has not committed is gone. */
  crash() {
    this.fault = 'updates';
    this.store.db.close({ disableAutoOpen: true });
  }
}

const step = fc.record({
  tab: fc.nat(2),
  doc: fc.constantFrom(...DOCUMENTS),
  action: fc.oneof(
    { weight: 12, arbitrary: fc.constant('write') },
    {
      weight: 14,
      arbitrary: fc.constantFrom('flush', 'flush', 'close', 'compact', 'full', 'break', 'repair', 'repair'),
    },
    { weight: 5, arbitrary: fc.constantFrom('name', 'instructions', 'instructions') },
    { weight: 2, arbitrary: fc.constantFrom('crash', 'stream') },
    { weight: 2, arbitrary: fc.constant('delete') },
  ),
});

test('every acknowledged write survives, nothing deleted returns, and all tabs agree', async () => {
  // Retries come from the steps, so that a seed always gives the same run.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  let checked = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 60 }), async (steps) => {
      const name = newId();
      const acknowledged: Write[] = [];
      const deleted = new Set<string>();
      const openTab = async () => new Tab(await Store.open(name), acknowledged);
      const tabs = [await openTab(), await openTab(), await openTab()];
      (await tabs[OLD_TAB].open(SETTINGS_DOC)).doc.getMap('projects').set(PROJECT.id, PROJECT);
      await tabs[OLD_TAB].store.flush();
      let oldTabIsOpen = true;

      for (const [at, { tab: index, doc, action }] of steps.entries()) {
        const tab = tabs[index]!;
        if (action === 'write') await tab.write(doc, `write ${at}`);
        if (action === 'name' || action === 'instructions')
          await tab.edit(action, `Line ${at}.`, index === OLD_TAB && oldTabIsOpen);
        for (let part = 0; action === 'stream' && part <= COMPACT_ABOVE_ROWS; part++) {
          (await tab.open(doc)).doc.getMap('parts').set(`${at}.${part}`, part);
          await tab.store.flush();
        }
        if (action === 'flush') await tab.store.flush();
        if (action === 'close') tab.close(doc);
        if (action === 'compact') await compact(tab.store.db, doc);
        if (action === 'full') tab.fault = 'updates';
        if (action === 'break') tab.fault = 'docs';
        if (action === 'repair' || (action === 'delete' && tab.fault === 'docs')) tab.fault = undefined;
        if (action === 'delete') await tab.store.delete([doc]).then(() => deleted.add(doc));
        if (action === 'crash') {
          tab.crash();
          oldTabIsOpen &&= index !== OLD_TAB;
          tabs[index] = await openTab();
        }
      }

      for (const tab of tabs) {
        tab.fault = undefined;
        await tab.store.flush();
        expect(tab.store.state.value.status).toBe('saved');
      }
      const fresh = await openTab();
      fresh.store.finishDeleting(await findUnmarked(fresh.store));
      await fresh.store.flush();
      for (const tab of tabs) await tab.store.refresh();
      const projects = await Promise.all(
        [fresh, ...tabs].map(async (tab) => new Settings((await tab.open(SETTINGS_DOC)).doc).projects.value),
      );
      expect(projects).toEqual(projects.map(() => projects[0]));
      for (const { text } of acknowledged.filter(({ doc }) => doc === SETTINGS_DOC))
        expect(projects[0][0].instructions).toContain(text);
      for (const id of DOCUMENTS) {
        const copies = await Promise.all([fresh, ...tabs].map((tab) => tab.open(id)));
        expect(copies.map((copy) => copy.deleted.value)).toEqual(copies.map(() => deleted.has(id)));
        if (deleted.has(id)) {
          expect(await fresh.store.db.updatesOf(id).count()).toBe(0);
          expect(await fresh.store.db.blobRefs.filter(({ doc }) => doc === id).count()).toBe(0);
          continue;
        }
        const [stored, ...others] = copies.map(({ doc }) => doc.getMap<string>('writes').toJSON());
        expect(new Set(copies.map(({ doc }) => doc.getMap('parts').size)).size).toBe(1);
        for (const other of others) expect(other).toEqual(stored);
        for (const [text, hash] of Object.entries(stored!))
          expect(await fresh.store.blobs.text(hash)).toBe(text);
        for (const { text, hash } of acknowledged.filter(({ doc }) => doc === id)) {
          expect(stored![text]).toBe(hash);
          checked++;
        }
      }
    }),
    { seed: 1, numRuns: 15 },
  );
  vi.useRealTimers();
  expect(checked).toBeGreaterThan(100);
});
