/** Puts finished conversations straight into the app's database, for tests that need many or old ones. */
import { expect, type Page } from '@playwright/test';
import * as Y from 'yjs';
import type { ConversationMeta } from '../../../src/lib/domain/conversation/conversation';

export interface Seed extends ConversationMeta {
  title: string;
  daysAgo?: number;
  /** Earlier messages, the user's and the agent's in turn. */
  history?: string[];
}

function stored({ daysAgo = 0, history = [], ...given }: Seed, index: number) {
  const id = `seed${index}`;
  const date = new Date();
  date.setHours(0, 0, 0, 0);
  // The first seed is the newest of its day.
  const time = date.setDate(date.getDate() - daysAgo) + 10_000 - index;
  const meta = { ...given, createdAt: time };
  const doc = new Y.Doc();
  for (const [key, value] of Object.entries(meta)) doc.getMap('meta').set(key, value);
  const model = { connection: 'none', model: 'none' };
  const text = `About ${given.title}`;
  let parent: string | null = null;
  for (const [at, earlier] of history.entries()) {
    const role = at % 2 === 0 ? { kind: 'user' } : { kind: 'assistant', end: 'done', model };
    doc
      .getMap('events')
      .set(`e${at}`, { id: `e${at}`, parent, time: time - history.length + at, text: earlier, ...role });
    parent = `e${at}`;
  }
  doc.getMap('events').set('a', { id: 'a', parent, time, kind: 'user', text });
  doc
    .getMap('events')
    .set('b', { id: 'b', parent: 'a', time, kind: 'assistant', text: 'Noted.', end: 'done', model });
  const row = { ...meta, id, workspace: id, updatedAt: time, lastRequest: text };
  return {
    doc: `conversation/${id}`,
    update: Buffer.from(Y.encodeStateAsUpdate(doc)).toString('base64'),
    row,
  };
}

/** Their ids are `seed0`, `seed1` and so on. It leaves the page at `#/`, freshly loaded. */
export async function seedConversations(page: Page, seeds: Seed[]) {
  const ready = () => expect(page.getByRole('status').filter({ hasText: 'Saved' })).toBeAttached();
  await page.goto('./#/');
  await ready();
  await page.evaluate(
    async (json) => {
      const opening = indexedDB.open('easel');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const write = opening.result.transaction(['updates', 'docs', 'list'], 'readwrite');
      for (const { doc, update, row } of JSON.parse(json)) {
        const data = Uint8Array.from(atob(update), (byte) => byte.charCodeAt(0));
        const adding = write.objectStore('updates').add({ doc, data });
        adding.onsuccess = () =>
          write.objectStore('docs').put({ id: doc, seq: adding.result, generation: 0, deleted: false });
        write.objectStore('list').put(row);
      }
      await new Promise((resolve) => (write.oncomplete = resolve));
      opening.result.close();
    },
    JSON.stringify(seeds.map(stored)),
  );
  await page.reload();
  await ready();
}
