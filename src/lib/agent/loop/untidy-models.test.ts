import { describe, expect, test } from 'vitest';
import { stepsOf, transcriptOf } from '$lib/domain/conversation/transcript';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import { childOutcome } from '$lib/features/children/log';
import { startChat } from '../../../../tests/support/memory-app';
import { call, gate, lastText } from '../../../../tests/support/servers/model-server';
import { readArguments } from '../tool-arguments';
import { applyEdits } from '../tools/text-edits';

const edits = [{ old_text: 'one', new_text: 'two\n' }];
const json = JSON.stringify;

describe('a call with one meaning goes through', () => {
  test.each([
    ['edits as a JSON string', 'edit_canvas', json({ edits: json(edits) })],
    ['each edit as a JSON string', 'edit_canvas', json({ edits: edits.map((edit) => json(edit)) })],
    ['one edit without its list', 'edit_canvas', json({ edits: edits[0] })],
    ['one edit’s fields alone', 'edit_canvas', json(edits[0])],
    ['all of it encoded twice', 'edit_canvas', json(json({ edits }))],
    ['all of it under a key', 'edit_canvas', json({ arguments: json({ edits }) })],
    ['a bare line end', 'edit_canvas', json({ edits }).replace('\\n', '\n')],
    ['a name after a namespace', 'functions.EditCanvas', json({ edits })],
  ])('%s', async (_, name, text) => {
    const { server, session, say } = await startChat();
    await session.newCanvas('a.txt', 'one');
    server.reply({ toolCalls: [{ name, arguments: text }] }, 'Done');
    await say('Edit');
    expect(await session.workspace.readText(session.canvas!.id)).toBe('two\n');
  });

  test.each([
    [{ type: 'integer' }, '12', 12],
    [{ anyOf: [{ type: 'number' }, { type: 'null' }] }, '"0.5"', 0.5],
    [{ type: 'boolean' }, 'False', false],
    [{ type: 'string', enum: ['in_progress', 'done'] }, 'In progress', 'in_progress'],
    [{ type: 'string' }, '{"a": 1}', '{"a": 1}'],
    [{ type: 'string' }, '"quoted"', '"quoted"'],
    [{ type: ['string', 'number'] }, '12', '12'],
    [{ type: 'integer' }, '12345678901234567890', '12345678901234567890'],
    [{ type: 'boolean' }, 'no', 'no'],
    [{}, '[1]', '[1]'],
  ])('under %j, %j is read as %j', (schema, given, value) => {
    expect(readArguments(json({ x: given }), { properties: { x: schema } })).toEqual({ x: value });
  });
});

test.each([
  [{ filename: 'b.txt', old_text: 'one', new_text: 'two' }, ['one', 'two']],
  [{ path: 'b.txt', new_content: 'two' }, ['one', 'two']],
  [{ file_path: 'c.txt', new_content: 'two' }, ['one', 'one']],
  [{ filename: '', new_content: 'two' }, ['two', 'one']],
])('edit_canvas with %j changes no file but the one that it names', async (input, texts) => {
  const { server, session, say } = await startChat();
  const { change } = await session.workspace.write('b.txt', 'one', { author: 'agent' });
  await session.newCanvas('a.txt', 'one');
  const ids = [session.canvas!.id, change.id];
  server.reply(call('read_canvas', {}), call('edit_canvas', input), 'Done');
  await say('Edit');
  expect(await Promise.all(ids.map((id) => session.workspace.readText(id)))).toEqual(texts);
});

describe('an edit that differs in typography', () => {
  test.each([
    [
      'She said “it’s fine” — twice…\n',
      `"it's fine" - twice...`,
      `"it's late" - twice...`,
      'She said “it’s late” — twice…\n',
    ],
    ['say("hi")', 'say(“hi”)', 'say(“bye”)', 'say("bye")'],
    ['10\u00a0km  \r\ncafe\u0301\r\n', '10 km\ncafé', '12 km\ncafé', '12\u00a0km  \r\ncafe\u0301\r\n'],
    [`it’s and it's`, `it's`, 'so', 'it’s and so'],
  ])('in %j keeps the file’s other bytes', (file, old_text, new_text, edited) => {
    expect(applyEdits(file, [{ old_text, new_text }])).toBe(edited);
  });

  test('changes nothing where two places look alike, and quotes the real line', () => {
    expect(() => applyEdits('x\n“a”\n«a»\n', [{ old_text: '"a"', new_text: '' }])).toThrow(
      'From line 2 the file reads:\n“a”',
    );
  });
});

describe('a reply that leads nowhere', () => {
  test.each([
    '<function=write_file><parameter=path>a.txt</parameter></function>',
    'I will write it.\n<tool_call>\n{"name": "write_file", "arguments": {"path": "a.txt"}}\n</tool_call>',
    '[TOOL_CALLS]write_file[ARGS]{"path": "a.txt"}',
    '<function_calls><invoke name="write_file">',
    '```\nx\n```\n{"name": "write_file", "parameters": {"path": "a.txt"}}',
    'write_file(path="a.txt", content="a")',
    { text: '' },
    { reasoning: '<tool_call>{"name": "write_file"}</tool_call>' },
  ])('is asked for again: %j', async (reply) => {
    const { server, session, say } = await startChat();
    server.reply(reply, call('write_file', { path: 'a.txt', content: 'a' }), 'Done');
    await say('Write');
    expect(lastText(server.requests[1])).toMatch(/tool call as text|reply was empty/);
    expect(session.workspace.find('a.txt')).toBeDefined();
  });

  test('ends with the cause when the model does no better', async () => {
    const { server, session, say } = await startChat();
    server.when(() => true, '<function=list_files></function>');
    await say('List');
    expect(server.requests).toHaveLength(3);
    expect(session.conversation.path.value.at(-1)!.message).toContain('writes its tool calls as text');
  });

  test('is marked in the transcript, in one reply with the next try', async () => {
    const { server, session, say } = await startChat();
    server.reply('<function=list_files></function>', call('list_files'), 'None', '', 'Still none');
    await say('List');
    await say('Again');
    const { path, tree } = session.conversation;
    const replies = transcriptOf(path.value, tree).filter((item) => item.kind === 'reply');
    const marks = replies.map((reply) => stepsOf(reply).map(({ callAsText }) => !!callAsText));
    expect(marks).toEqual([[true, false, false], [false]]);
  });

  test('is no answer when the second try is stopped', async () => {
    const { app, server, session, say } = await startChat();
    const hold = gate();
    server.reply('<function=list_files></function>', { text: [hold] });
    const saying = say('List');
    await hold.reached;
    app.runs.stop(session.id);
    await saying;
    expect(isUnfinished(session.conversation.path.value)).toBe(true);
    expect(childOutcome(session).status).not.toBe('done');
  });

  test('keeps the turn with its author in a team, for Continue and for Regenerate', async () => {
    const { app, server, session, say } = await startChat();
    const { meta, path } = session.conversation;
    meta.update({ members: ['coder'] });
    const answers = () =>
      path.value.flatMap(({ text, author }) => (author && text[0] !== '<' ? `${author.name}: ${text}` : []));
    server.reply(...Array(3).fill('<function=list_files></function>'), 'One', 'Two', 'Three', 'Four');
    await say('@all List');
    await app.runs.request(session, { kind: 'resume' });
    expect(answers()).toEqual(['General: One', 'Coder: Two']);
    const after = path.value.filter(({ kind }) => kind === 'assistant')[1].parent;
    await app.runs.request(session, { kind: 'resume', after });
    expect(answers()).toEqual(['General: Three', 'Coder: Four']);
  });

  test.each([
    'Like so:\n\n```xml\n<tool_call>{"name": "write_file"}</tool_call>\n```\nThat is all.',
    '- In a list:\n\n  ~~~\n  <function=write_file>\n  ~~~',
    'Qwen writes `<function=write_file>`, and Hermes uses <tool_call> tags.',
    '{"name": "get_weather", "arguments": {}}',
  ])('is not an example: %j', async (text) => {
    const { server, session, say } = await startChat();
    server.reply(text);
    await say('How do calls look?');
    expect(session.conversation.path.value.at(-1)).toMatchObject({ kind: 'assistant', text });
  });
});

test.each([
  ['/home/user/notes/a.txt', 'notes/a.txt, revision 1'],
  ['A.txt', 'Did you mean one of these? notes/a.txt'],
  ['/etc/passwd', 'outside the workspace'],
])('reading %s is answered with "%s"', async (path, answer) => {
  const { server, session, say } = await startChat();
  await session.workspace.write('notes/a.txt', 'a', { author: 'user' });
  server.reply(call('read_file', { path }), 'ok');
  await say('Read');
  expect(lastText(server.requests[1])).toContain(answer);
});

test('two reads of one reply together count as the whole file', async () => {
  const { server, session, say } = await startChat();
  const { change } = await session.workspace.write('mine.txt', 'one\ntwo\n', { author: 'user' });
  const read = (line: number) =>
    call('read_file', { path: 'mine.txt', start_line: line, end_line: line }).toolCalls;
  server.reply(
    { toolCalls: [...read(1), ...read(2)] },
    call('write_file', { path: 'mine.txt', content: 'new' }),
    'ok',
  );
  await say('Write');
  expect(await session.workspace.readText(change.id)).toBe('new\n');
});

test.each([
  [4096, false],
  [200_000, true],
])(
  'with a window of %i, a model that read the same twice still has tools: %s',
  async (contextWindow, hasTools) => {
    const { app, server, session, say } = await startChat();
    app.connections.learn(app.settings.preferences.value.defaultModel!, { contextWindow });
    await session.workspace.write('a.txt', 'Room 214', { author: 'user' });
    server.reply(
      call('read_file', { path: 'a.txt' }),
      call('read_file', { filename: 'a.txt' }),
      '214',
      'Yes',
    );
    await say('Which room?');
    await say('Sure?');
    expect(server.requests.map(({ tools }) => !!tools)).toEqual([true, true, hasTools, true]);
    expect(lastText(server.requests[2]).includes('Answer the user now')).toBe(!hasTools);
    expect(JSON.stringify(server.requests[2].messages).match(/Room 214/g)).toHaveLength(2);
  },
);
