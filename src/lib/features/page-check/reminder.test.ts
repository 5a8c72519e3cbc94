import { expect, test } from 'vitest';
import { startChat } from '../../../../tests/support/memory-app';
import { call, lastText } from '../../../../tests/support/servers/model-server';

const write = (path: string, content = '<p>Hello') => call('write_file', { path, content });

async function remindedAfter(replies: object[], tools?: string[]) {
  const { server, session, say } = await startChat();
  session.conversation.meta.update({ tools });
  server.reply(...replies, 'Done');
  await say('Go');
  return server.requests.slice(1).map((request) => lastText(request).includes('try it with check_page'));
}

test('the agent is reminded once to check a page, and again when it changes a part of it after a check', async () => {
  const check = call('check_page', { path: 'none.html' });
  const replies = [
    write('job.js'),
    write('a.html'),
    write('b.jsx'),
    check,
    write('notes.md'),
    write('a.css'),
  ];
  expect(await remindedAfter(replies)).toEqual([false, true, false, false, false, true]);
});

test('an agent that may not run code is not', async () => {
  expect(await remindedAfter([write('a.html')], ['write'])).toEqual([false]);
});
