import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { App } from '$lib/app';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { deleteConversations } from '$lib/store/conversations/delete';
import { updateMeta } from '$lib/store/conversations/update-meta';
import type { Session } from '$lib/workspace/session';
import { erase, pruneFile } from '../../../../tests/support/file-steps';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { branch, missingAt } from '../branch';

const itemsOf = ({ conversation }: Session) => transcriptOf(conversation.path.value, conversation.tree);
const write = (content: string) => ({
  toolCalls: [{ name: 'open_canvas', arguments: { filename: 'a.txt', content } }],
});

async function contentsOf({ conversation, workspace }: Session) {
  const files = await Promise.all(
    workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]),
  );
  return { events: conversation.tree.all(), files, archived: conversation.meta.value.archived };
}

test('a branch has the files and the model as they stood, and no spending', async () => {
  const { app, server, session, say } = await startChat();
  server.reply(write('first'), { text: 'ok', usage: { input: 5, output: 5 } }, write('second'), 'ok');
  await say('One');
  session.conversation.meta.update({ model: { connection: 'test', model: 'test-model' }, approval: 'never' });
  await session.workspace.write('later.txt', 'later', { author: 'user' });
  await say('Two');

  const [, reply, second] = itemsOf(session);
  const early = await openSession(app, await branch(app, session, reply.last));
  expect((await contentsOf(early)).files).toEqual([['a.txt', 'first']]);
  expect(early.conversation.meta.value.approval).toBeUndefined();
  expect(early.conversation.spend.value).toEqual([]);
  expect(early.canvas?.path).toBe('a.txt');

  const late = await openSession(app, await branch(app, session, second.after));
  expect((await contentsOf(late)).files).toEqual([
    ['a.txt', 'first'],
    ['later.txt', 'later'],
  ]);
  expect(late.conversation.meta.value.approval).toBe('never');
});

test.each([
  [
    'pruned',
    pruneFile,
    [['a.txt', 'second']],
    'has a later revision of a.txt, since the old ones were pruned',
  ],
  ['emptied', erase, [], 'lacks a.txt, since Deleted files was emptied'],
])('a branch from a message whose file was %s says so, and can go on', async (_, job, files, missing) => {
  const { app, server, session, say } = await startChat();
  server.reply(write('first'), 'ok', write('second'), 'ok', write('third'), 'ok');
  await say('One');
  await say('Two');
  const { last } = itemsOf(session)[1];
  expect(missingAt(session, last)).toBe('');
  await job(session);
  expect(missingAt(session, last)).toBe(`This branch ${missing}.`);

  const id = await branch(app, session, last);
  await app.store.saved();
  const next = await openApp(app.store.db.name);
  const copy = await openSession(next, id);
  expect((await contentsOf(copy)).files).toEqual(files);
  expect(copy.canvas?.path).toBe(files[0]?.[0]);
  await next.runs.request(copy, { kind: 'message', message: { text: 'Three' } });
  expect(copy.conversation.path.value.at(-1)).toMatchObject({ kind: 'assistant' });
  expect((await contentsOf(copy)).files).toEqual([['a.txt', 'third']]);
});

const ACTIONS = {
  async send(app: App, session: Session) {
    await app.runs.request(session, { kind: 'message', message: { text: 'More' } });
  },
  async redo(app: App, session: Session, pick: number) {
    const item = itemsOf(session).at(pick % Math.max(itemsOf(session).length, 1));
    if (item?.kind === 'user')
      await app.runs.request(session, { kind: 'message', message: { text: 'Edited' }, after: item.after });
    else if (item) await app.runs.request(session, { kind: 'resume', after: item.after });
  },
  async branch(app: App, session: Session, pick: number, sessions: Set<Session>) {
    const upTo = itemsOf(session)[pick % itemsOf(session).length]?.last ?? null;
    sessions.add(await openSession(app, await branch(app, session, upTo)));
  },
  archive: (app: App, session: Session) => updateMeta(app.store, session.id, { archived: true }),
  async delete(app: App, session: Session, _: number, sessions: Set<Session>) {
    if (sessions.size > 1 && sessions.delete(session)) await deleteConversations(app.store, [session.id]);
  },
};

test(
  'no sequence of actions changes another conversation or loses a message',
  { timeout: 60_000 },
  async () => {
    const { app, server } = await startChat();
    let count = 0;
    server.when(
      ({ tools }) => !!tools,
      ({ messages }) => (messages.at(-1).role === 'tool' ? 'ok' : write(`text ${count++}`)),
    );
    const action = fc.constantFrom(...Object.values(ACTIONS));
    const steps = fc.array(fc.tuple(action, fc.nat(20), fc.nat(20)), { minLength: 6, maxLength: 12 });

    await fc.assert(
      fc.asyncProperty(steps, async (sequence) => {
        const sessions = new Set([await openSession(app)]);
        await ACTIONS.send(app, [...sessions][0]);
        for (const [act, which, pick] of sequence) {
          const target = [...sessions][which % sessions.size];
          const before = await Promise.all(
            [...sessions].map(async (each) => [each, await contentsOf(each)] as const),
          );
          await act(app, target, pick, sessions);
          for (const [each, was] of before.filter(([each]) => sessions.has(each))) {
            const now = await contentsOf(each);
            if (each === target) expect(now.events).toEqual(expect.arrayContaining(was.events));
            else expect(now).toEqual(was);
          }
        }
        await app.store.saved();
        const reloaded = await openApp(app.store.db.name);
        for (const each of sessions)
          expect(await contentsOf(await openSession(reloaded, each.id))).toEqual(await contentsOf(each));
      }),
      { seed: 5, numRuns: 12 },
    );
  },
);
