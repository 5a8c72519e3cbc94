/** Search without an index, for comparison. It is bundled and run in the page. */
import * as Y from 'yjs';
import { fold } from '../../src/lib/search/fold';

const done = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));

/** Reads every stored message, and counts those that have all the words. Each seeded conversation is one row. */
export async function scan(words: string[]) {
  const start = performance.now();
  const db = await done(indexedDB.open('easel'));
  let found = 0;
  for (const { data } of await done(db.transaction('updates').objectStore('updates').getAll())) {
    const doc = new Y.Doc();
    Y.applyUpdate(doc, data);
    for (const { text } of doc.getMap<{ text: string }>('events').values()) {
      const folded = fold(text);
      if (words.every((word) => folded.includes(word))) found++;
    }
  }
  db.close();
  return { ms: performance.now() - start, found };
}
