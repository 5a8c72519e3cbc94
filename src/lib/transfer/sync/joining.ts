import * as Y from 'yjs';
import { SETTINGS_DOC } from '$lib/store/document-ids';
import type { Store } from '$lib/store/store';
import { documentFrom, mergeDocument } from '$lib/store/whole-documents';
import { including, recordOf } from './ledger';

/**
 * Applies the vault's settings, which a joining device has held until it had read them all. Where it had set
 * the same thing itself, Yjs would pick either by chance, so the vault's value is set again.
 */
export async function adoptSettings(store: Store): Promise<void> {
  const { db } = store;
  if (!(await recordOf(db, SETTINGS_DOC)).joining) return;
  await store.writeDirectly([SETTINGS_DOC], async () => {
    const { joining: _joining, held, ...record } = await recordOf(db, SETTINGS_DOC);
    const theirs = held && documentFrom([held]);
    if (!theirs) return db.syncedDocs.put({ ...record, held, waiting: held && 1 });
    const change = (doc: Y.Doc): void => {
      const news = new Set<string>();
      for (const name of theirs.share.keys()) {
        doc
          .getMap(name)
          .observe(({ keysChanged }) => keysChanged.forEach((key) => news.add(`${name}/${key}`)));
      }
      Y.applyUpdate(doc, held);
      for (const name of theirs.share.keys()) {
        const ours = doc.getMap(name);
        for (const [key, value] of theirs.getMap(name)) {
          // A value that this device had met before is one that it changed knowingly.
          const keepOurs = ours.has(key) && !news.has(`${name}/${key}`);
          if (!keepOurs && JSON.stringify(ours.get(key)) !== JSON.stringify(value)) ours.set(key, value);
        }
      }
    };
    await mergeDocument(db, { id: SETTINGS_DOC, revive: true, change });
    return db.syncedDocs.put({ ...record, vector: including(record.vector, held) });
  });
}
