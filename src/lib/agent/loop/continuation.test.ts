import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import { replyText, transcriptOf } from '$lib/domain/conversation/transcript';
import { readTranscript } from '$lib/export/read-transcript';
import { writeTranscript } from '$lib/export/write-transcript';
import { childOutcome } from '$lib/features/children/log';
import { pagesOf } from '$lib/search/pages';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { startChat } from '../../../../tests/support/memory-app';
import { gate, lastText, verdict } from '../../../../tests/support/servers/model-server';

const WHOLE = 'Here it is:\n\n```python\ndef greet(name):\n    return "Hello, " + name\n```\n\nCall it once.';

async function start() {
  const chat = await startChat();
  const { app, session } = chat;
  const { conversation } = session;
  conversation.meta.update({ title: 'Named' });
  return {
    ...chat,
    goOn: () => app.runs.request(session, { kind: 'resume' }),
    replies: () =>
      transcriptOf(conversation.path.value, conversation.tree).flatMap((item) =>
        item.kind === 'reply' ? replyText(item) : [],
      ),
    async stopOnceStreamed(running: Promise<void>) {
      await until(conversation.streams, ([stream]) => !!(stream?.text || stream?.reasoning));
      app.runs.stop(session.id);
      await running;
    },
  };
}

test('a reply that is cut in every way, and continued untidily, is one reply to all who read it', async () => {
  const { app, server, session, say, goOn, replies, stopOnceStreamed } = await start();
  server.reply(
    { text: 'Here it is:\n\n```python\ndef gre', end: 'length' },
    { error: 'key' },
    { text: '```python\ndef greet(name):\n    return "Hel', end: 'drop' },
    { reasoning: ['Where was I?', gate()] },
    { text: ['lo, " + name\n```\n\nCall it on', gate()] },
    'Call it once.',
  );
  await say('Greet');
  await goOn();
  await goOn();
  await stopOnceStreamed(goOn());
  await stopOnceStreamed(goOn());
  await goOn();

  expect(lastText(server.requests[1])).toMatch(/inside a code block.*def gre\n/s);
  expect(lastText(server.requests[2]).match(/cut off/g)).toHaveLength(1);
  expect(lastText(server.requests[5])).not.toContain('code block');
  expect(replies()).toEqual([WHOLE]);
  expect(childOutcome(session)).toEqual({ status: 'done', answer: WHOLE });

  const source = await readTranscript(app, session);
  const exported = async (format) =>
    (await writeTranscript(source, { format, toolDetails: false, timestamps: false })).text();
  expect(await exported('md')).toContain(WHOLE);
  expect(await exported('md')).not.toContain('The reply');
  expect((await exported('html')).match(/<pre/g)).toHaveLength(1);

  const [page] = await pagesOf(app.store, conversationDoc(session.id));
  expect((await page.read()).map(({ text }) => text)).toEqual(['Greet', WHOLE]);
});

test('search_history finds a word that was cut in two', async () => {
  const { server, session, say, goOn } = await start();
  server.reply({ text: 'The word is marma', end: 'length' }, 'lade.');
  await say('Tell me');
  await goOn();
  const { conversation } = session;
  const model = { connection: 'test', model: 'test-model' };
  const summary = { kind: 'summary', text: 'A summary', replaced: 1, model, automatic: false } as const;
  conversation.append(conversation.path.value.at(-1).id, summary);
  server.reply({ toolCalls: [{ name: 'search_history', arguments: { query: 'marmalade' } }] }, 'Found');
  await say('Which word?');
  expect(lastText(server.requests.at(-1))).toContain('The word is marmalade.');
});

test('a goal that is resumed goes on with its cut reply, and its next round is another text', async () => {
  const { app, server, session, replies, stopOnceStreamed } = await start();
  server.reply(
    { text: ['It is fo', gate()] },
    { text: 'rty', end: 'length' },
    verdict(0, 'More'),
    'Two',
    verdict(1),
  );
  await stopOnceStreamed(
    app.runs.request(session, { kind: 'goal', goal: { objective: 'Say', maxRounds: 2 } }),
  );
  await app.runs.request(session, { kind: 'resume-goal' });
  expect(replies()).toEqual(['It is forty\n\nTwo']);
});

test('the answer to a new message does not continue a cut reply', async () => {
  const { server, say, goOn, replies } = await start();
  server.reply({ text: 'One', end: 'length' }, { error: 'key' }, 'Two');
  await say('First');
  await goOn();
  await say('Second');
  expect(replies()).toEqual(['One', 'Two']);
});

test('a teammate reads the whole reply, also when its own name was cut in two', async () => {
  const { server, session, say, goOn } = await start();
  session.conversation.meta.update({ members: ['coder'] });
  server.reply({ text: 'Over to @co', end: 'length' }, 'Over to @coder now.', 'On it');
  await say('Go');
  await goOn();
  expect(lastText(server.requests[2])).toContain('"General">\nOver to @coder now.\n</teammate>');
  expect(JSON.stringify(server.requests[2].messages)).not.toContain('cut off');
});

test('a summary is written from the whole reply', async () => {
  const { app, server, session, say, goOn } = await start();
  server.reply(
    { text: `${'So it goes. '.repeat(200)}The word is marma`, end: 'length' },
    'lade.',
    'Yes',
    'Short',
  );
  await say('Tell me');
  await goOn();
  await say('Sure? '.repeat(250));
  await app.runs.request(session, { kind: 'compact' });
  expect(lastText(server.requests[3])).toContain('The word is marmalade.');
  expect(lastText(server.requests[3])).not.toContain('cut off');
});

test('the rest of a code block is not taken for a tool call, and is joined after a piece with no text', async () => {
  const { server, say, goOn, replies } = await start();
  const [head, tail] = ['```python\nimport notes\n', 'read_file(path="a.txt")\n```'];
  server.reply({ text: head, end: 'length' }, { reasoning: 'Hm.' }, tail);
  await say('Write');
  await goOn();
  expect(replies().filter(Boolean)).toEqual([head + tail]);
  expect(server.requests).toHaveLength(3);
});
