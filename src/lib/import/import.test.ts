import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { App } from '$lib/app';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { openApp, openSession, startChat } from '../../../tests/support/memory-app';
import {
  canvasCall,
  chatGptChat,
  gardenChat,
  PNG_BASE64,
  shortChat,
  START,
} from '../../../tests/support/samples/exports';
import { zipOf } from '../../../tests/support/samples/zip';
import { recordsIn } from './json-records';
import { readExports } from './read';
import { importBatches } from './run';

const PNG = Buffer.from(PNG_BASE64, 'base64');
const json = JSON.stringify;

function importInto(app: App, content: BlobPart, bringBack = false) {
  return importBatches(app, readExports([new File([content], 'export')]), { bringBack });
}

async function only(app: App) {
  const rows = await app.store.db.list.toArray();
  expect(rows).toHaveLength(1);
  const session = await openSession(app, rows[0].id);
  return { row: rows[0], session, shown: () => lines(session.conversation.path.value) };
}

async function imported(content: BlobPart) {
  const app = await openApp();
  return { app, report: await importInto(app, content), ...(await only(app)) };
}

function lines(path: readonly ConversationEvent[]) {
  return path.flatMap((event) => {
    if (event.kind === 'user') return `> ${event.text}`;
    if (event.kind === 'tool-result') return `= ${event.output}`;
    if (event.kind !== 'assistant') return [];
    const calls = event.toolCalls?.map(({ name }) => `${name}()`) ?? [];
    return [event.reasoning && `(${event.reasoning})`, event.text, ...calls].filter(Boolean).join(' ');
  });
}

const gardenZip = () =>
  zipOf({
    'conversations-000.json': json([gardenChat()]),
    'user.json': '{"email":"private"}',
    'conversation_asset_file_names.json': json({ 'file_0a1.dat': 'bed' }),
    'file_0a1.dat': PNG,
  });

describe('ChatGPT', () => {
  test('keeps branches, times, state, pictures and canvases', async () => {
    const { app, row, session, shown, report } = await imported(await gardenZip());
    expect(report).toMatchObject({ added: 1, skipped: [], unreadable: [], incomplete: [] });
    expect(row).toMatchObject({ title: 'Garden', pinned: true, unread: false, createdAt: START * 1000 });
    expect(row.model).toBeUndefined();
    expect(shown()).toEqual([
      '> Plan this bed',
      '(It is shady.) canmore_create_textdoc()',
      '= Done',
      'Here is a plan.',
      '> Add hostas',
      'canmore_update_textdoc()',
      '= Done',
      'Added.',
    ]);
    const { tree } = session.conversation;
    const [first, second, third] = tree.ofKind('user');
    expect(tree.childrenOf(second.parent)).toEqual([second, third]);
    expect(first).toMatchObject({ time: (START + 20) * 1000, attachments: [{ path: 'bed.png' }] });
    expect(Buffer.from(await app.store.blobs.get(first.attachments![0].image!.hash))).toEqual(PNG);
    expect(tree.ofKind('assistant')[0].model.model).toBe('gpt-4o');
    expect(session.canvas?.path).toBe('Bed plan.md');
    const revisions = session.workspace.revisions(session.canvas!.id);
    expect(await Promise.all(revisions.map(({ hash }) => app.store.blobs.text(hash)))).toEqual([
      'Ferns\nMoss\n',
      'Ferns\nMoss\nHostas\n',
      'Gravel\n',
      'Ferns\nMoss\nHostas\n',
    ]);
  });

  test('keeps spoken words and entities, and turns citations into links', async () => {
    const cite = '\ue200cite\ue202turn0search0\ue201';
    const metadata = {
      content_references: [{ matched_text: cite, items: [{ title: 'Atlas', url: 'https://example.org/a' }] }],
      citations: [{ metadata: { title: 'Map', url: 'javascript:alert(1)' } }],
    };
    const answer = `\ue200entity\ue202["city","Oslo"]\ue201 ${cite}【1†source】 [list](sandbox:/mnt/data/l.csv)`;
    const chat = chatGptChat('Voice', [
      ['q', 'root', 'user', { parts: [{ content_type: 'audio_transcription', text: 'Where?' }] }],
      ['a', 'q', 'assistant', answer, { metadata }],
    ]);
    expect((await imported(json(chat))).shown()).toEqual([
      '> Where?',
      'Oslo [Atlas](<https://example.org/a>) (Map) list',
    ]);
  });

  test('continues with any model: every call has a result, and no file looks changed', async () => {
    const { app, server } = await startChat();
    const chat = gardenChat();
    const upload = { metadata: { attachments: [{ id: 'file-1', name: '../../soil.txt' }] } };
    const more = chatGptChat('', [
      ['q3', 'a1', 'user', 'On another branch', upload],
      ['unanswered', 'a2', 'assistant', 'print(1)', { recipient: 'python' }],
      ['q4', 'unanswered', 'user', 'Draw it'],
      ['uncalled', 'q4', 'tool', 'A drawing'],
    ]);
    Object.assign(chat.mapping, more.mapping);
    await importInto(app, await zipOf({ 'conversations.json': json([chat]), 'file-1-soil.txt': 'Clay' }));
    const { session } = await only(app);
    expect(session.workspace.find('soil.txt')).toBeDefined();
    server.reply({ text: 'Gladly.' });
    await app.runs.request(session, { kind: 'message', message: { text: 'Go on' } });
    const messages = server.requests[0].messages as {
      tool_calls?: { id: string }[];
      tool_call_id?: string;
    }[];
    const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
    expect(calls).toHaveLength(4);
    expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(calls);
    expect(json(messages.slice(1)).match(/<context>.{10}/g)).toEqual(['<context>\\nToday is']);
    expect(lines(session.conversation.path.value).slice(-2)).toEqual(['> Go on', 'Gladly.']);
  });
});

test('Claude: artifacts are replayed, attachments kept, and parents optional', async () => {
  const use = (id: string, name: string, input: object) => [
    { type: 'tool_use', id, name, input },
    { type: 'tool_result', tool_use_id: id, content: [{ type: 'text', text: 'OK' }] },
  ];
  const chat_messages = [
    {
      uuid: '1',
      sender: 'human',
      text: 'Count',
      attachments: [{ file_name: 'a.pdf', extracted_content: 'One' }],
      files: [{ file_name: 'b.png' }],
    },
    {
      uuid: '2',
      sender: 'assistant',
      text: 'This block is not supported',
      content: [
        { type: 'thinking', thinking: 'Easy' },
        ...use('a', 'artifacts', {
          command: 'create',
          id: 'c',
          title: 'Count',
          language: 'python',
          content: 'n = 1',
        }),
        ...use('b', 'artifacts', { command: 'update', id: 'c', old_str: '1', new_str: '"$&"' }),
        ...use('c', 'create_file', { path: '/mnt/outputs/run.sh', file_text: 'ls' }),
        ...use('d', 'str_replace', { path: '/mnt/outputs/run.sh', old_str: 'absent', new_str: '' }),
        {
          type: 'text',
          text: '<antArtifact identifier="p" type="text/html" title="Page">\n<p>Hi</antArtifact>Done.',
        },
      ],
    },
  ];
  const { session, shown, report } = await imported(json([{ uuid: 'c', name: 'Counting', chat_messages }]));
  expect([...shown().slice(0, 3), shown().at(-1)]).toEqual([
    '> Count',
    '(Easy) artifacts()',
    '= OK',
    'Done.',
  ]);
  const { workspace } = session;
  const files = workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]);
  expect(Object.fromEntries(await Promise.all(files))).toEqual({
    'a.pdf.txt': 'One',
    'Count.py': 'n = "$&"',
    'run.sh': 'ls',
    'Page.html': '<p>Hi',
  });
  expect(report.incomplete).toEqual([
    {
      name: 'Counting',
      reason: 'The export lacks 1 of its files. 1 of its canvas edits could not be replayed.',
    },
  ]);
});

test('Open WebUI: reasoning and tools come from details or from output, never both', async () => {
  const details =
    '<details type="reasoning">\n<summary>Thought</summary>\n&gt; 1 &lt; 2\n</details>\n' +
    '<details type="tool_calls" name="add" arguments="&quot;{}&quot;" result="&quot;3&quot;"></details>\nThree';
  const output = [
    { type: 'function_call', call_id: 'x', name: 'add', arguments: '{}' },
    { type: 'function_call', call_id: 'y', name: 'add', arguments: 'not json' },
    { type: 'function_call_output', call_id: 'y', output: [{ text: '5' }] },
    { type: 'function_call_output', call_id: 'x', output: [{ text: '4' }] },
    { type: 'message', content: [{ text: 'Nine' }] },
  ];
  const messages = {
    a: {
      role: 'user',
      content: 'Add',
      files: [{ type: 'image', url: `data:image/png;base64,${PNG_BASE64}` }],
    },
    b: { role: 'assistant', parentId: 'a', content: details },
    c: { role: 'user', parentId: 'b', content: 'More' },
    d: { role: 'assistant', parentId: 'c', content: details, output },
  };
  const chat = { history: { currentId: 'd', messages }, params: { system: 'Be brief.' } };
  const { row, shown, session } = await imported(
    json([{ id: 'w', chat, archived: true, meta: { tags: ['sums'] } }]),
  );
  expect(shown()).toEqual([
    '> Add',
    '(1 < 2) add()',
    '= 3',
    'Three',
    '> More',
    'add() add()',
    '= 4',
    '= 5',
    'Nine',
  ]);
  expect(row).toMatchObject({ title: 'Add', archived: true, tags: ['sums'], instructions: 'Be brief.' });
  expect(session.workspace.find('image.png')).toBeDefined();
});

test('llama.cpp: lines and the older JSON give the same conversation', async () => {
  const conv = { id: 's', name: 'Local', currNode: 'stale' };
  const calls = [{ id: 'k', function: { name: 'now', arguments: '{}' } }];
  const messages = (toolCalls: unknown) => [
    { id: 1, parent: -1, type: 'root', role: 'system', content: '' },
    {
      id: 2,
      parent: 1,
      role: 'user',
      content: 'Time?',
      extra: [{ type: 'TEXT', name: 'tz', content: 'UTC' }],
    },
    { id: 3, parent: 2, role: 'assistant', content: 'No idea', timestamp: START * 1000 + 50 },
    { id: 4, parent: 2, role: 'assistant', thinking: 'Ask', toolCalls, timestamp: START * 1000 + 90 },
    { id: 5, parent: 4, role: 'tool', toolCallId: 'k', content: 'Noon' },
  ];
  const session = [
    { type: 'session', ...conv },
    ...messages(calls).map((message) => ({ type: 'message', message })),
  ];
  const jsonl = [...session, { type: 'session', id: 'e', name: 'Empty' }]
    .map((line) => json(line))
    .join('\r\n');
  const { app, shown, report } = await imported(await zipOf({ 'local.jsonl': `\ufeff${jsonl}` }));
  expect(shown()).toEqual(['> Time?', '(Ask) now()', '= Noon']);
  expect(report.skipped).toEqual([{ name: 'Empty', reason: 'It has no messages.' }]);
  expect(await importInto(app, json({ conv, messages: messages(json(calls)) }))).toMatchObject({
    added: 0,
    unchanged: 1,
  });
});

describe('importing again', () => {
  test('writes nothing when nothing is new, and fills in files from a fuller export', async () => {
    const { app, session, report } = await imported(json([gardenChat()]));
    expect(report.incomplete).toHaveLength(1);
    const { size } = session.conversation.tree;
    expect(await importInto(app, await gardenZip())).toMatchObject({ added: 0, updated: 1 });
    expect(session.conversation.tree.ofKind('user')[0].attachments?.[0].image).toBeDefined();
    expect(session.conversation.tree.size).toBe(size);
    const updates = await app.store.db.updates.count();
    expect(await importInto(app, json([gardenChat()]))).toMatchObject({ unchanged: 1 });
    expect(await app.store.db.updates.count()).toBe(updates);
  });

  test('adds new messages and keeps the user’s title and edits', async () => {
    const { app, session, shown } = await imported(json([gardenChat()]));
    session.conversation.meta.update({ title: 'Mine' });
    await session.workspace.write('Bed plan.md', 'Tall ferns\nMoss\nHostas\n', { author: 'user' });
    const later = { ...gardenChat(), current_node: 'a4' };
    const more = chatGptChat('', [
      ['q4', 'a2', 'user', 'And ivy'],
      ...canvasCall('ivy', 'q4', 'update', { updates: [{ pattern: '\\Z', replacement: 'Ivy\n' }] }),
      ['a4', 'ivy-done', 'assistant', 'Ivy too.'],
    ]);
    Object.assign(later.mapping, more.mapping);
    expect(await importInto(app, json([later]))).toMatchObject({ added: 0, updated: 1, skipped: [] });
    expect(shown().at(-1)).toBe('Ivy too.');
    expect((await only(app)).row).toMatchObject({ title: 'Mine', unread: false });
    expect(await session.workspace.readText(session.canvas!.id)).toBe('Tall ferns\nMoss\nHostas\nIvy\n');
  });

  test('names a deleted conversation, and brings it back only when asked', async () => {
    const file = json([shortChat('Gone')]);
    const { app, row } = await imported(file);
    await app.store.delete([conversationDoc(row.id), workspaceDoc(row.id)]);
    expect(await importInto(app, file)).toMatchObject({ added: 0, deleted: ['Gone'] });
    expect(await app.store.db.list.count()).toBe(0);
    expect(await importInto(app, file, true)).toMatchObject({ added: 1, deleted: [] });
    expect(await importInto(app, file)).toMatchObject({ unchanged: 1, deleted: [] });
  });
});

describe('bad input', () => {
  test('a broken conversation is named, and the rest arrive', async () => {
    const circle = chatGptChat('Circle', [
      ['a', 'b', 'user', 'x'],
      ['b', 'a', 'assistant', 'y'],
    ]);
    const { report } = await imported(
      `[{"title":"Bare"},${json(circle)},{"title":"Torn",,},${json(shortChat('Fine'))}]`,
    );
    expect(report.skipped.map(({ name }) => name)).toEqual(['Bare', 'Circle', 'Torn']);
  });

  test('a truncated file gives what it has, and says so', async () => {
    const { report } = await imported(json([shortChat('One'), shortChat('Two')]).slice(0, -30));
    expect(report.unreadable[0].reason).toContain('cut short');
  });

  async function zipDeclaring(size: number) {
    const zip = Buffer.from(
      await zipOf({ 'conversations.json': json([shortChat('Long', 'a'.repeat(9000))]) }),
    );
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  }

  test.each<[string, () => BlobPart | Promise<BlobPart>]>([
    ['is empty', () => ' \n'],
    ['no conversations', () => '[]'],
    ['web page', () => '<!doctype html>'],
    ['not an export', () => '{"name":"package"}'],
    ['not an export', () => zipOf({ 'notes.txt': 'x' })],
    ['not UTF-8', () => Buffer.from('\ufeff[]', 'utf16le')],
    ['lists the parts', () => json({ files: [{ url: 'https://example.org/conversations-1.zip' }] })],
    ['other zips', () => zipOf({ 'part.zip': 'x' })],
    ['cut short', async () => (await gardenZip()).slice(0, -40)],
    ['would expand to 3.0 GB', () => zipDeclaring(3e9)],
    ['damaged inside the zip', () => zipDeclaring(100)],
  ])('a wrong file changes nothing: %s', async (reason, content) => {
    const app = await openApp();
    expect((await importInto(app, await content())).unreadable[0].reason).toContain(reason);
    expect(await app.store.db.updates.count()).toBe(0);
  });
});

test('records are the same wherever the stream is cut', async () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'{}[]"\\é😀\n') });
  const records = fc.array(fc.dictionary(tricky, fc.oneof(tricky, fc.jsonValue({ maxDepth: 2 }))));
  const property = fc.asyncProperty(records, fc.integer({ min: 1, max: 9 }), async (given, size) => {
    const bytes = Buffer.from(json(given));
    const stream = new ReadableStream({
      start(controller) {
        for (let at = 0; at < bytes.length; at += size) controller.enqueue(bytes.subarray(at, at + size));
        controller.close();
      },
    });
    const found = [];
    for await (const record of recordsIn(stream, () => undefined)) found.push(record);
    expect(found).toEqual(given.map((record) => json(record)));
  });
  await fc.assert(property, { seed: 9, numRuns: 60 });
});
