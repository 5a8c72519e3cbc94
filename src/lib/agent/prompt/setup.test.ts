import { expect, onTestFinished, test, vi } from 'vitest';
import { configForProfile } from '$lib/domain/profiles';
import { TOOL_GROUPS } from '$lib/domain/tool-groups';
import { loadAgentFeatures } from '$lib/features/agent';
import { tasksAt } from '$lib/features/tasks/log';
import { giveCheckout } from '../../../../tests/support/checkout';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import {
  call,
  lastText,
  MODEL,
  systemText,
  type ChatRequest,
} from '../../../../tests/support/servers/model-server';
import { estimateTokens } from '../tokens';
import { toolLimitsOf } from './light-set';
import { setupOf } from './setup';

const model = { connection: 'test', model: MODEL };
const toolNames = (request: ChatRequest) => request.tools?.map((tool) => tool.function.name);

test('a conversation takes its profile, overrides single fields, and adds the personal instructions', async () => {
  const { app, server, session, say } = await startChat();
  app.connections.learn(model, { efforts: ['low', 'high'] });
  app.settings.profiles.put({ id: 'p', name: 'P', instructions: 'Rhyme.', effort: 'high', temperature: 1 });
  app.settings.preferences.update({ defaultProfile: 'p', instructions: 'Call me Captain.' });
  server.reply('a', 'b');
  await say('One');
  expect(systemText(server.requests[0])).toMatch(/Call me Captain\..*Rhyme\.$/s);
  expect(server.requests[0]).toMatchObject({ reasoning_effort: 'high', temperature: 1 });

  app.settings.preferences.update({ defaultProfile: 'chat' });
  session.conversation.meta.update({ instructions: 'Whisper.', temperature: 0 });
  await say('Two');
  expect(systemText(server.requests[1])).toMatch(/Call me Captain\.\s+Your instructions:\nWhisper\.$/);
  expect(server.requests[1]).toMatchObject({ reasoning_effort: 'high', temperature: 0 });
  expect(toolNames(server.requests[1])).toContain('run_code');
});

test('settings that the model would refuse are not sent', async () => {
  const { app, server, session, say } = await startChat();
  app.connections.learn(model, { temperature: false, maxOutput: 500 });
  session.conversation.meta.update({ effort: 'high', temperature: 1, maxOutput: 9000 });
  server.reply('ok');
  await say('Hi');
  const { reasoning_effort, temperature, max_tokens } = server.requests[0];
  expect([reasoning_effort, temperature, max_tokens]).toEqual([undefined, undefined, 500]);
});

test('a tool that is not allowed is neither offered nor run', async () => {
  const { server, session, say } = await startChat();
  session.conversation.meta.update({ tools: ['read'] });
  server.reply(
    { toolCalls: [{ name: 'write_file', arguments: { path: 'a.txt', content: 'a' } }] },
    'ok',
    'ok',
  );
  await say('Write');
  expect(toolNames(server.requests[0])).toEqual(expect.arrayContaining(['read_file', 'list_files']));
  expect(lastText(server.requests[1])).toContain('There is no tool named write_file');
  expect(session.workspace.files.value).toEqual([]);

  session.conversation.meta.update({ tools: undefined, profile: 'chat' });
  await say('Chat');
  expect(server.requests[2].tools).toBeUndefined();
});

test('tools that need no permission come last, so that the others keep their place in the prompt cache', async () => {
  const { app, server, session, say } = await startChat();
  app.settings.plugins.put({ kind: 'skill', id: 'skill/a', name: 'a', description: 'A', files: [] });
  const tools = [{ name: 'find', description: 'Find', parameters: { type: 'object' } }];
  app.settings.plugins.put({ kind: 'server', id: 'n', name: 'N', url: server.url, auth: 'none', tools });
  session.conversation.meta.update({ plugins: ['n', 'skill/a'], tools: ['read', 'children'] });
  server.reply('A long answer. '.repeat(200), 'summary', 'ok');
  await say('One');
  await app.runs.request(session, { kind: 'compact' });
  await say('Two');
  expect(toolNames(server.requests[2])).toEqual([
    ...['read_file', 'list_files', 'search_files', 'launch_child_conversation'],
    ...['search_history', 'use_skill', 'mcp_n_find'],
  ]);
});

test('every group has a tool, and each tool is in the group that stored profiles rely on', async () => {
  const tools = (await loadAgentFeatures()).flatMap(({ tools = [] }) => (Array.isArray(tools) ? tools : []));
  const namesIn = (id: string) => tools.filter(({ group }) => group === id).map(({ spec }) => spec.name);
  for (const { id } of TOOL_GROUPS) expect(namesIn(id), id).not.toEqual([]);
  const released = {
    canvas: ['open_canvas', 'edit_canvas', 'read_canvas'],
    read: ['read_file', 'list_files', 'search_files'],
    write: ['write_file', 'edit_file', 'apply_child_changes'],
    code: ['run_code'],
    images: ['generate_image'],
    tasks: ['start_task', 'update_task_step', 'get_task_status', 'complete_task', 'stop_task'],
    children: ['launch_child_conversation'],
  };
  for (const [id, names] of Object.entries(released))
    expect(namesIn(id)).toEqual(expect.arrayContaining(names));
});

test('changing profile keeps the model unless the profile names one, and a removed connection is not replaced', async () => {
  const { app } = await startChat();
  const session = await openSession(app);
  const place = { services: app, session, path: [] };
  const { meta } = session.conversation;
  const local = { ...model, model: 'local' };
  meta.update({ model: local, approval: 'never' });
  meta.update(configForProfile(app.settings.profiles.get('coder')!, meta.value));
  expect(await setupOf(place)).toMatchObject({ model: local, approval: 'risky' });

  const profile = { id: 'p', name: 'P', model: { connection: 'gone', model: 'x' } };
  app.settings.profiles.put(profile);
  meta.update(configForProfile(profile, meta.value));
  await expect(setupOf(place)).rejects.toThrow('The profile “P” uses x, whose provider was removed.');
});

test.each([
  [200_000, 3000],
  [4096, 800],
])(
  'with a window of %i, the prompt and every tool come to under %i tokens',
  async (contextWindow, budget) => {
    const { app, server, session, say } = await startChat();
    app.connections.learn(model, { contextWindow });
    app.settings.preferences.update({ imageModel: model });
    session.conversation.meta.update({ profile: 'analyst' });
    await giveCheckout(session, {}, { remote: { host: 'gitea', address: server.url, repository: 'a/b' } });
    await session.newCanvas('a.txt', 'a');
    server.reply('A long answer. '.repeat(200), 'summary', 'b');
    await say('One');
    await app.runs.request(session, { kind: 'compact' });
    await say('Two');

    const request = server.requests[2];
    expect(toolNames(request)).toEqual(expect.arrayContaining(['edit_canvas', 'run_code', 'search_history']));
    expect(estimateTokens(systemText(request) + JSON.stringify(request.tools))).toBeLessThan(budget);
  },
);

test.each([
  [['read', 'write'], ['write_file', 'edit_file', 'read_file'], 'read files and write files'],
  [['canvas', 'write', 'children'], ['open_canvas', 'edit_canvas'], 'edit the canvas'],
])('a small window with %j allowed gets %j, and the user is told so', async (tools, names, jobs) => {
  const { app, server, session, say } = await startChat();
  app.connections.learn(model, { contextWindow: 4096 });
  session.conversation.meta.update({ tools });
  await session.newCanvas('a.txt', 'a');
  server.reply('ok');
  await say('Hi');
  expect(toolNames(server.requests[0])).toEqual(names);
  expect(toolLimitsOf(app.connections.infoOf(model)!, tools)).toContain(`only simple tools to ${jobs}.`);
});

test('the model is told the date, and a new day leaves the earlier request as it was', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2030, 1, 28, 23, 59) });
  onTestFinished(() => void vi.useRealTimers());
  const { server, say } = await startChat();
  server.reply('a', 'b', 'c');
  await say('One');
  vi.setSystemTime(new Date(2030, 2, 1, 0, 1));
  await say('Two');
  await say('Three');
  const [first, , last] = server.requests;
  expect(systemText(first)).toMatch(/\[name\]\(path\).*Today is Thursday, February 28, 2030/s);
  expect(last.messages.slice(0, first.messages.length)).toEqual(first.messages);
  expect(JSON.stringify(last.messages).match(/Today is Friday, March 1, 2030/g)).toHaveLength(1);
});

test('a model with a small window can work through a task that the user started', async () => {
  const { app, server, session } = await startChat();
  app.connections.learn(model, { contextWindow: 8192 });
  server.reply(
    call('update_task_step', { step: 1, status: 'done' }),
    call('complete_task', { summary: 'Tidied' }),
    'Done',
  );
  await app.runs.request(session, {
    kind: 'task',
    change: { action: 'start', task: 't', goal: 'Tidy', steps: ['Sweep'] },
  });
  expect(tasksAt({ session, path: session.conversation.path.value })).toMatchObject([
    { status: 'completed', steps: [{ status: 'done' }] },
  ]);
  expect(toolNames(server.requests[2])).not.toContain('complete_task');
});
