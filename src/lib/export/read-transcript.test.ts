import { expect, it, vi } from 'vitest';
import { startChat } from '../../../tests/support/memory-app';
import { readTranscript } from './read-transcript';

// Node has no FileReader.
vi.mock('$lib/base/data-url', async (original) => ({
  ...(await original<object>()),
  dataUrl: async (bytes, type) => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`,
}));

it('reads the messages, the stored keys and the pictures of a conversation', async () => {
  const { app, server, session, say } = await startChat({ key: 'sk-0123456789' });
  await session.newCanvas('shape.svg', '<svg/>');
  await session.workspace.openCanvas(session.canvas.id);
  await session.newCanvas('notes.txt', 'Words');
  server.reply('Hello');
  await say('Hi');

  const { items, redactor, readPicture } = await readTranscript(app, session);
  expect(items.map(({ kind }) => kind)).toEqual(['user', 'reply']);
  expect(redactor.text('Use sk-0123456789.')).toBe('Use (key removed).');
  expect(await readPicture('shape.svg')).toBe('data:image/svg+xml;base64,PHN2Zy8+');
  for (const other of ['notes.txt', 'missing.png', { hash: 'not-synced', mediaType: 'image/png' }]) {
    expect(await readPicture(other)).toBeUndefined();
  }
});
