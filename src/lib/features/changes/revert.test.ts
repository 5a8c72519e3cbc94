import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { MODES } from '$lib/domain/checkout';
import { transcriptOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { fromByteText, toByteText } from '$lib/workspace/checkout/diff/byte-text';
import { groupBlocks } from '$lib/workspace/checkout/diff/hunks';
import { prune } from '$lib/workspace/files/prune';
import { saveOrHold } from '$lib/workspace/scripts/save-or-hold';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { giveCheckout, type PlainFile } from '../../../../tests/support/checkout';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import { agentEdits, openForReview } from '../../../../tests/support/reviewing';
import { compareFile, compareLines } from './comparison';
import { buildPatch } from './patch';
import { revert } from './revert';
import { changesFromBase, changesOfConversation, changesOfReply, type WorkspaceChange } from './scopes';
import { linesOf, standingsIn, withOldLines } from './standing';

const CODE = Array.from({ length: 30 }, (_, at) => `value_${at} = ${at}\n`).join('');
const twoEdits = (text: string) => text.replace('value_2 ', 'second ').replace('value_25 ', 'last ');
const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });
const edit = (path: string, ...pairs: string[][]) =>
  call('edit_file', { path, edits: pairs.map(([old_text, new_text]) => ({ old_text, new_text })) });

async function start(base?: Record<string, PlainFile>) {
  const chat = await startChat();
  const { workspace, conversation } = chat.session;
  if (base) await giveCheckout(chat.session, base);
  const hunksIn = async (change: WorkspaceChange) => {
    const { before, blocks } = await compareFile(chat.app.store.blobs, change);
    return groupBlocks(blocks!, linesOf(before));
  };
  return {
    ...chat,
    workspace,
    fromBase: () => changesFromBase(workingTreeOf(workspace)!),
    ofReply: (index: number) => {
      const replies = transcriptOf(conversation.path.value, conversation.tree).filter(
        ({ kind }) => kind === 'reply',
      );
      return changesOfReply(workspace, replies[index] as ReplyItem, []);
    },
    read: async (path: string) => toByteText(await workspace.read(workspace.find(path)!.id)),
    revertHunk: async (change: WorkspaceChange, index: number, ofReply = false) =>
      revert(workspace, change, { blocks: (await hunksIn(change))[index].blocks, ofReply }),
  };
}

const summary = (changes: WorkspaceChange[]) =>
  changes.map(({ path, movedFrom, before, after, apart }) =>
    [movedFrom ? `${movedFrom} →` : before ? (after ? 'M' : 'D') : 'A', path, apart]
      .filter(Boolean)
      .join(' '),
  );

test.each([
  ['LF', CODE],
  ['CRLF', CODE.replaceAll('\n', '\r\n')],
  ['mixed line ends', CODE.replace(/([137])\n/g, '$1\r\n')],
  ['a byte order mark and no final line end', `\xef\xbb\xbf${CODE.trimEnd()}`],
  ['Latin-1', CODE.replaceAll('=', '\xe9\x85')],
])('hunks of a file with %s are reverted and undone exactly', async (_, text) => {
  const { workspace, fromBase, read, revertHunk } = await start({ 'a.py': fromByteText(text) });
  await workspace.write('a.py', fromByteText(twoEdits(text)), { author: 'script' });
  const [change] = await fromBase();
  const { changes } = await revertHunk(change, 1);
  expect(await read('a.py')).toBe(text.replace('value_2 ', 'second '));
  await workspace.undo(changes);
  expect(await read('a.py')).toBe(twoEdits(text));

  await Promise.all([0, 1, 0, 1].map((index) => revertHunk(change, index)));
  expect(await read('a.py')).toBe(text);
  expect(await fromBase()).toEqual([]);
});

test('a block is reverted once, however its lines repeat', async () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'a\n', 'b\n', '\n'), { maxLength: 12 })
    .map((lines) => fromByteText(lines.join('')));
  await fc.assert(
    fc.asyncProperty(text, text, fc.nat(), async (before, after, pick) => {
      const blocks = (await compareLines(before, after))!;
      fc.pre(blocks.length > 0);
      const all = await standingsIn(after, { before, after, blocks });
      expect(withOldLines(after, before, all)).toEqual(before);
      const one = { before, after, blocks: [blocks[pick % blocks.length]] };
      const reverted = withOldLines(after, before, await standingsIn(after, one));
      expect((await standingsIn(reverted, one))[0].state).not.toBe('stands');
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('a view that is out of date keeps typing, and refuses a hunk that was typed in', async () => {
  const { workspace, fromBase, read, revertHunk } = await start({ 'a.py': CODE });
  await agentEdits(workspace, 'a.py', twoEdits);
  const [change] = await fromBase();
  const editor = await openForReview(workspace, 'a.py');
  editor.type(twoEdits(CODE).indexOf('second'), 'my_');
  editor.type(0, '# Typed\n');

  expect(await revertHunk(change, 0)).toEqual({ changes: [], blocked: true });
  expect((await revert(workspace, change)).blocked).toBe(true);
  expect(await read('a.py')).toBe(`# Typed\n${CODE.replace('value_2 ', 'my_second ')}`);
  expect(await editor.marks()).toHaveLength(1);
  await editor.close();
});

test('new, deleted, moved and binary files are reverted, and that is undone', async () => {
  const picture = Uint8Array.of(0, 1, 2);
  const { workspace, fromBase } = await start({
    'gone.py': CODE,
    'moved.py': 'x\n',
    'logo.png': picture,
  });
  workspace.delete(workspace.find('gone.py')!.id);
  workspace.rename(workspace.find('moved.py')!.id, 'there.py');
  for (const path of ['logo.png', 'new.py'])
    await workspace.write(path, Uint8Array.of(0, 9), { author: 'script' });
  const changes = await fromBase();
  expect(summary(changes)).toEqual(['D gone.py', 'M logo.png', 'D moved.py', 'A new.py', 'A there.py']);

  const results = await Promise.all([...changes, ...changes].map((change) => revert(workspace, change)));
  expect(results.filter(({ blocked }) => blocked)).toEqual([]);
  expect(await fromBase()).toEqual([]);
  await workspace.undo(results.flatMap((result) => result.changes));
  expect(summary(await fromBase())).toEqual(summary(changes));
});

test('a file that became a folder says what is in its way', async () => {
  const { workspace, fromBase } = await start({ tools: 'x\n' });
  workspace.delete(workspace.find('tools')!.id);
  await workspace.write('tools/a.py', CODE, { author: 'agent' });
  await expect(revert(workspace, (await fromBase())[0])).rejects.toThrow('tools cannot come back while');
  expect(summary(await fromBase())).toEqual(['D tools', 'A tools/a.py']);
});

test('ignored files and Easel’s own output are set apart, unless the base has them', async () => {
  const { workspace, fromBase } = await start({ '.gitignore': '*.log\n', 'kept.log': 'x\n' });
  for (const path of ['a.log', 'kept.log', 'images/plot-1.png', 'z.py'])
    await workspace.write(path, 'y\n', { author: 'script' });
  expect(summary(await fromBase())).toEqual([
    'M kept.log',
    'A z.py',
    'A a.log Ignored by .gitignore',
    'A images/plot-1.png A figure from a script',
  ]);
});

test('a reply’s moves, deletions and rewrites are listed and reverted, without a repository', async () => {
  const { workspace, session, server, say, ofReply, read } = await start();
  for (const path of ['a.py', 'b.py', 'c.py', 'same.py'])
    await workspace.write(path, CODE, { author: 'user' });
  server.reply(
    call('move_file', { path: 'a.py', new_path: 'src/a.py' }),
    edit('src/a.py', ['value_2 ', 'second ']),
    ...['b.py', 'c.py'].map((path) => call('delete_file', { path })),
    ...['c.py', 'new.py', 'scratch.py'].map((path) => call('write_file', { path, content: 'new\n' })),
    call('delete_file', { path: 'scratch.py' }),
    'Done.',
  );
  await say('Tidy up');
  const changes = await ofReply(0);
  const whole = async () => summary(await changesOfConversation(workspace, session.conversation.tree));
  expect(summary(changes)).toEqual(['D b.py', 'M c.py', 'A new.py', 'a.py → src/a.py']);
  expect(await whole()).toEqual(summary(changes));

  for (const change of changes) await revert(workspace, change, { ofReply: true });
  expect(workspace.files.value.map(({ path }) => path)).toEqual(['a.py', 'b.py', 'c.py', 'same.py']);
  expect(await Promise.all(['a.py', 'b.py', 'c.py'].map(read))).toEqual([CODE, CODE, CODE]);
  expect(await whole()).toEqual([]);
});

/** Has the user type in a file just before the agent's second write. */
function typeBetweenWrites({ workspace }: Awaited<ReturnType<typeof start>>, at: number, text: string) {
  const write = workspace.write.bind(workspace);
  let writes = 0;
  vi.spyOn(workspace, 'write').mockImplementation(async (path, ...rest) => {
    if (++writes === 2) {
      const editor = await openForReview(workspace, path);
      editor.type(at, text);
      await editor.close();
    }
    return write(path, ...rest);
  });
}

test.each([
  ['file', undefined, CODE],
  ['hunk', 0, CODE.replace('value_25 ', 'last ')],
])(
  'typing between two edits is no part of a reply, and stays when its %s is reverted',
  async (_, hunk, left) => {
    const chat = await start({ 'a.py': CODE });
    const { app, workspace, server, say, ofReply, read, revertHunk } = chat;
    server.reply(edit('a.py', ['value_2 ', 'second ']), edit('a.py', ['value_25 ', 'last ']), 'Done.');
    typeBetweenWrites(chat, 0, '# Typed\n');
    await say('Rename');
    expect(await read('a.py')).toBe(`# Typed\n${twoEdits(CODE)}`);

    const [change] = await ofReply(0);
    const { patch } = await buildPatch(app.store, [change]);
    expect(toByteText(patch).match(/^[-+][^-+ ]*(?= =| T)/gm)).toEqual([
      '-value_2',
      '+second',
      '-value_25',
      '+last',
    ]);
    await (hunk === undefined
      ? revert(workspace, change, { ofReply: true })
      : revertHunk(change, hunk, true));
    expect(await read('a.py')).toBe(`# Typed\n${left}`);
  },
);

test('a reply’s new file is shown without what was typed in it meanwhile, and is not deleted', async () => {
  const chat = await start();
  const { app, workspace, server, say, ofReply, read } = chat;
  server.reply(
    call('write_file', { path: 'a.py', content: CODE }),
    edit('a.py', ['value_25 ', 'last ']),
    'Done.',
  );
  typeBetweenWrites(chat, 0, '# Typed\n');
  await say('Write');
  const changes = await ofReply(0);
  expect(summary(changes)).toEqual(['A a.py']);
  const { after } = await compareFile(app.store.blobs, changes[0]);
  expect(toByteText(after)).toBe(CODE.replace('value_25 ', 'last '));
  expect(await revert(workspace, changes[0], { ofReply: true })).toEqual({ changes: [], blocked: true });
  expect(await read('a.py')).toContain('# Typed');
});

test('the whole conversation includes what a reply left behind when its message was edited', async () => {
  const { app, workspace, session, server, say, ofReply } = await start();
  await workspace.write('a.py', CODE, { author: 'user' });
  server.reply(
    edit('a.py', ['value_2 ', 'second ']),
    call('write_file', { path: 'b.py', content: 'b' }),
    'Done.',
  );
  await say('First try');
  server.reply(call('write_file', { path: 'c.py', content: 'c' }), 'Done.');
  await app.runs.request(session, { kind: 'message', message: { text: 'Second try' }, after: null });
  expect(summary(await ofReply(0))).toEqual(['A c.py']);
  const whole = await changesOfConversation(workspace, session.conversation.tree);
  expect(summary(whole)).toEqual(['M a.py', 'A b.py', 'A c.py']);
});

test('a reverted hunk loses its mark, the agent hears of it once, and the reply’s Undo takes the rest', async () => {
  const { workspace, session, server, say, ofReply, read, revertHunk } = await start({ 'a.py': CODE });
  server.reply(edit('a.py', ['value_2 ', 'second '], ['value_25 ', 'last ']), 'Done.');
  await say('Rename');
  const made = session.conversation.path.value.flatMap(
    (event) => (event.kind === 'tool-result' && event.changes) || [],
  );
  server.reply(edit('a.py', ['value_0 = 0\n', 'import os\nvalue_0 = 0\n']), 'Done.');
  await say('Import');
  await revertHunk((await ofReply(0))[0], 1, true);
  const editor = await openForReview(workspace, 'a.py');
  expect(await editor.marks()).toEqual([' → import os\n', 'value_2 → second']);

  server.reply('Noted.', 'Noted.');
  await say('Go on');
  await say('Go on');
  const notes = session.conversation.path.value.flatMap(
    (event) => (event.kind === 'context' && event.note) || [],
  );
  expect(notes.filter((note) => note.includes('reverted your changes to part of a.py'))).toHaveLength(1);

  expect(await workspace.undo(made)).toEqual([]);
  expect(await read('a.py')).toBe(`import os\n${CODE}`);
  await editor.close();
});

test('the files of a stopped script join its reply’s changes once they are kept', async () => {
  const { workspace, session } = await start({ 'a.py': CODE, 'old.py': CODE });
  session.conversation.begin();
  const { leftovers } = await saveOrHold(session, await Snapshot.take(workspace), {
    end: { cause: 'stopped', message: '', ms: 0 },
    changed: new Map([
      ['a.py', fromByteText('a\n')],
      ['new.py', fromByteText('b\n')],
      ['old.py', null],
    ]),
    refused: [],
  });
  const result = { kind: 'tool-result', leftovers, time: Date.now() };
  const reply = { parts: [{ kind: 'step', calls: [{ result }] }] } as ReplyItem;
  const unsaved = UnsavedChanges.of(session);
  const listed = async () => summary(await changesOfReply(workspace, reply, unsaved.kept.value));
  expect(await listed()).toEqual([]);
  await unsaved.keep(leftovers!);
  expect(await listed()).toEqual(['M a.py', 'A new.py', 'D old.py']);
});

test('a project’s checkout gives paths from its root, and sets the conversation’s own files apart', async () => {
  const { app, workspace, session, server, say, ofReply, fromBase, read } = await start();
  const project = await openSession(app);
  workspace.mountProject(project.workspace.volume);
  await giveCheckout(
    session,
    { 'run.sh': { content: CODE, mode: MODES.executable } },
    { volume: project.workspace.volume },
  );
  server.reply(
    edit('project/run.sh', ['value_2 ', 'second ']),
    call('write_file', { path: 'notes.md', content: 'x' }),
    'Done.',
  );
  await say('Rename');
  const changes = await ofReply(0);
  expect(summary(changes)).toEqual(['M run.sh', 'A notes.md Outside the repository']);
  expect(await buildPatch(app.store, changes.slice(0, 1))).toEqual(
    await buildPatch(app.store, await fromBase()),
  );
  await revert(workspace, changes[0]);
  expect(await read('project/run.sh')).toBe(CODE);
});

test('a project’s files are no part of the conversation’s own repository', async () => {
  const { app, workspace, server, say, ofReply } = await start({ 'a.py': CODE });
  workspace.mountProject((await openSession(app)).workspace.volume);
  server.reply(call('write_file', { path: 'project/notes.md', content: 'x' }), 'Done.');
  await say('Take notes');
  expect(summary(await ofReply(0))).toEqual(['A project/notes.md Outside the repository']);
});

test('pruned contents are named as such, and give no partial patch or revert', async () => {
  const { app, workspace, server, say, ofReply, read } = await start();
  await workspace.write('a.py', CODE, { author: 'user' });
  server.reply(edit('a.py', ['value_2 ', 'second ']), 'Done.');
  await say('Rename');
  await prune(workspace, workspace.find('a.py')!.id);
  const changes = await ofReply(0);
  await expect(buildPatch(app.store, changes)).rejects.toThrow(
    'because of a.py. The earlier content has been pruned',
  );
  await expect(revert(workspace, changes[0])).rejects.toThrow('pruned');
  expect(await read('a.py')).toContain('second');
});

test('a pruned base is named as such', async () => {
  const { app, workspace, fromBase } = await start({ 'a.py': CODE });
  await prune(workspace, (await agentEdits(workspace, 'a.py', twoEdits)).id);
  await expect(compareFile(app.store.blobs, (await fromBase())[0])).rejects.toThrow('has been pruned');
});

const KEY = 'sk-a1B2c3D4e5F6g7H8i9J0k1L2';
const SECRET = `key = "${KEY}"\n`;

async function patchesOf(before: string, after: string) {
  const { app, session } = await startChat({ key: KEY });
  const tree = await giveCheckout(session, { 'a.py': fromByteText(before) });
  await session.workspace.write('a.py', fromByteText(after), { author: 'user' });
  const changes = await changesFromBase(tree);
  return Promise.all([false, true].map((keepKeys) => buildPatch(app.store, changes, { keepKeys })));
}

test.each([
  ['an added line', CODE, CODE + SECRET],
  ['a removed line', CODE + SECRET, CODE],
  ['a line of context', CODE + SECRET, `${CODE}${SECRET}more\n`],
  ['a hunk’s heading', SECRET + ' x\n'.repeat(9), SECRET + ' x\n'.repeat(10)],
])('a patch blanks out a stored key in %s, and says so itself', async (_, before, after) => {
  const [{ patch, redacted }, exact] = await patchesOf(before, after);
  expect(toByteText(patch)).toMatch(/^This patch is not exact[^]*\n {2}a\.py\n\ndiff --git [^]*key removed/);
  expect(toByteText(patch)).not.toContain(KEY);
  expect(redacted).toEqual(['a.py']);
  expect(toByteText(exact.patch)).toContain(KEY);
});

test('a patch blanks out a stored key in a binary file', async () => {
  const [{ redacted }] = await patchesOf(`\0${SECRET}`, `\0${SECRET}${CODE}`);
  expect(redacted).toEqual(['a.py']);
});

test('a key far from the changed lines leaves the patch exact', async () => {
  const [patch, exact] = await patchesOf(SECRET + CODE, `${SECRET}${CODE}more\n`);
  expect(patch).toEqual(exact);
});
