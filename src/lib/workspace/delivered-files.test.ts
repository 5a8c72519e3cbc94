import { expect, test, vi } from 'vitest';
import { encodeText } from '$lib/base/text';
import { changesIn } from '$lib/domain/conversation/folds';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { openApp, openSession, startChat } from '../../../tests/support/memory-app';
import { call } from '../../../tests/support/servers/model-server';
import { deliveredFiles, linkedFile } from './delivered-files';
import { UnsavedChanges } from './scripts/unsaved-changes';
import type { Session } from './session';

/** The cards of each reply. */
function cardsOf(session: Session) {
  const { conversation } = session;
  return transcriptOf(conversation.path.value, conversation.tree)
    .filter((item) => item.kind === 'reply')
    .map((reply) =>
      deliveredFiles(session.workspace, reply, UnsavedChanges.of(session).kept.value).map(
        ({ file, changedSince }) => file.path + (changedSince ? ' (changed)' : ''),
      ),
    );
}

const write = (path: string, content: string) => call('write_file', { path, content });

test('a script’s files get one card each, but not its scratch files or its spilled output', async () => {
  const { app, server, session, say } = await startChat();
  const { workspace } = session;
  const save = async (path: string, text: string) =>
    (await workspace.write(path, text, { author: 'script' })).change;
  const result = (changes: object[]) => ({
    end: { cause: 'exit', exitCode: 0, message: 'Done '.repeat(50_000) },
    output: { chunks: [] },
    changes,
  });
  vi.spyOn(app.scripts, 'runForAgent')
    .mockImplementationOnce(async () =>
      result([await save('log.txt', '1'), await save('scratch.txt', '1'), await save('out/total.csv', '1')]),
    )
    .mockImplementationOnce(async () =>
      result([await save('out/total.csv', '2'), workspace.delete(workspace.find('scratch.txt')!.id)]),
    );
  const run = (code: string) => call('run_code', { language: 'bash', code });
  server.reply(run('echo 1'), run('echo 2'), 'The sums are in total.csv.');
  await say('Add it up');

  expect(workspace.files.value.some(({ spill }) => spill)).toBe(true);
  expect(cardsOf(session)).toEqual([['out/total.csv', 'log.txt']]);
  await app.store.saved();
  expect(cardsOf(await openSession(await openApp(app.store.db.name), session.id))).toEqual(cardsOf(session));
});

test('the files of a script that was cut short get their cards once they are kept', async () => {
  const { app, server, session, say } = await startChat();
  const unsaved = UnsavedChanges.of(session);
  const leftovers = await unsaved.add({ changed: new Map([['half.csv', encodeText('1')]]), refused: [] }, []);
  vi.spyOn(app.scripts, 'runForAgent').mockResolvedValue({
    end: { cause: 'total', message: 'Stopped' },
    output: { chunks: [] },
    leftovers,
  });
  server.reply(call('run_code', { language: 'bash', code: 'work' }), 'It took too long.');
  await say('Add it up');
  expect(cardsOf(session)).toEqual([[]]);
  await unsaved.keep(leftovers);
  expect(cardsOf(session)).toEqual([['half.csv']]);
});

test('cards and links follow a rename, and cards go when their change is undone', async () => {
  const { server, session, say } = await startChat();
  const { workspace, conversation } = session;
  server.reply(write('a.txt', 'one\n'), 'Done');
  await say('Write it');
  const firstReply = conversation.path.value;
  server.reply(write('a.txt', 'two\n'), 'Done');
  await say('Change it');
  const { id } = workspace.find('a.txt')!;

  workspace.rename(id, 'b.txt');
  expect(cardsOf(session)).toEqual([['b.txt (changed)'], ['b.txt']]);
  expect(linkedFile(workspace, firstReply, 'a.txt')?.path).toBe('b.txt');

  await workspace.undo(changesIn(conversation.path.value.slice(firstReply.length)));
  expect(cardsOf(session)).toEqual([['b.txt'], []]);
  await workspace.undo(changesIn(firstReply));
  expect(cardsOf(session)).toEqual([[], []]);
  expect(linkedFile(workspace, firstReply, 'a.txt')).toBeUndefined();
});

test('a file that a reply only opens gets a card, and one that it only reads gets none', async () => {
  const { server, session, say } = await startChat();
  for (const path of ['shown.txt', 'read.txt'])
    await session.workspace.write(path, 'text', { author: 'user' });
  server.reply(
    call('read_file', { path: 'read.txt' }),
    call('open_canvas', { filename: 'shown.txt' }),
    'There',
  );
  await say('Show it');
  expect(cardsOf(session)).toEqual([['shown.txt']]);
});

test('a link finds a file that has percent escapes in its own name', async () => {
  const { workspace } = await openSession(await openApp());
  await workspace.write('annual%20report.pdf', 'text', { author: 'user' });
  expect(linkedFile(workspace, [], 'annual report.pdf')?.path).toBe('annual%20report.pdf');
});
