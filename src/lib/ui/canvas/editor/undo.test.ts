import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { undoOwnTyping } from './undo';

test('typing that follows another writer’s edit can still be undone once earlier typing is replaced', () => {
  const doc = new Y.Doc();
  const text = doc.getText();
  const { manager } = undoOwnTyping(text);
  manager.addTrackedOrigin('editor');

  doc.transact(() => text.insert(0, 'Friday'), 'editor');
  doc.transact(() => text.insert(6, ' at noon'), 'agent');
  doc.transact(() => text.insert(0, 'Note: '), 'editor');
  doc.transact(() => text.applyDelta([{ retain: 6 }, { delete: 6 }, { insert: 'Sunday' }]), 'agent');
  manager.undo();
  manager.undo();

  expect(text.toJSON()).toBe('Sunday at noon');
});
