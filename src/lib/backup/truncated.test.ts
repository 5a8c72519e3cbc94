import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { zipOf } from '../../../tests/support/samples/zip';
import { backupOf, restoreInto } from '../../../tests/support/stored-data';

test('a backup that holds a zip says that it is cut short, wherever it is cut', async () => {
  const app = await openApp();
  const { conversation, workspace } = await openSession(app);
  conversation.begin();
  await workspace.write('letter.docx', await zipOf({ 'word.xml': 'x' }), { author: 'user' });
  const backup = await backupOf(app);
  for (let size = 50; size < backup.size; size += 50)
    await expect(restoreInto(app, backup.slice(0, size))).rejects.toThrow('cut short');
});
