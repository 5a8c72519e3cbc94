import { expect, test } from 'vitest';
import { startChat } from '../../../../tests/support/memory-app';
import { addThread } from '../comments/threads';
import { openComments } from './open-comments';

test('open threads keep their words past front matter and Windows line ends, and none is lost', async () => {
  const { workspace } = (await startChat()).session;
  const text = '---\r\ntitle: Tides\r\n---\r\n# Sea\r\n\r\nThe moon pulls.\r\n\r\nThe water rises.\r\n';
  const { id } = (await workspace.write('a.md', text, { author: 'user' })).change;
  const on = (quote: string) => ({ from: text.indexOf(quote), to: text.indexOf(quote) + quote.length, text });
  await addThread(workspace, id, on('water'), { text: 'Salt?' }, { text: 'Yes.', author: 'Agent' });
  await addThread(workspace, id, on('Tides'), { text: 'Dull.' });
  await addThread(workspace, id, { ...on('moon'), resolved: true }, { text: 'Done.' });

  const { source, threads } = await openComments(workspace, id, text);
  expect(
    threads.map(({ from, to, messages }) => [
      source.slice(from, to),
      ...messages.map(({ author, text }) => `${author}: ${text}`),
    ]),
  ).toEqual([
    ['', 'Author: On a passage that is not in this document:\nDull.'],
    ['water', 'Author: Salt?', 'Agent: Yes.'],
  ]);
});
