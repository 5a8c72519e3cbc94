import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { mentionedIn } from '$lib/domain/teams';
import { installSkill } from '$lib/features/skills/skills';
import { startChat } from '../../../../tests/support/memory-app';
import {
  call,
  childScript,
  gate,
  lastText,
  launch,
  MODEL,
  systemText,
  verdict,
} from '../../../../tests/support/servers/model-server';
import { withMember, withModel } from '../members';

async function startTeam() {
  const chat = await startChat({ models: [MODEL, 'own', 'tried'] });
  const { conversation } = chat.session;
  conversation.meta.update({ members: ['coder', 'writer'] });
  const replies = () =>
    transcriptOf(conversation.path.value, conversation.tree).filter((item) => item.kind === 'reply');
  return { ...chat, replies, speakers: () => replies().map(({ author }) => author?.name) };
}

test.each([
  ['@Data-Analyst and @coder, please', ['a', 'c']],
  ['Thanks, @CODER.', ['c']],
  ['@coder then @all', ['c', 'a']],
  ['me@coder.example, `@coder`, @coder.py, @coders\n```\n@coder\n```', []],
])('%j addresses %j', (text, ids) => {
  const team = [
    { id: 'a', name: 'Data Analyst' },
    { id: 'c', name: 'Coder' },
  ];
  expect(mentionedIn(text, team).map(({ id }) => id)).toEqual(ids);
});

test('the coordinator answers unless someone is named, and each sees the others’ words as theirs', async () => {
  const { server, say, speakers } = await startTeam();
  server.reply('Plan. @coder, build it', 'Built', 'Wrote', 'One', 'Two', 'Three');
  await say('Make it');
  expect(systemText(server.requests[1])).toContain('You are @Coder, a member');
  expect(lastText(server.requests[1])).toContain(
    '<teammate name="General">\nPlan. @coder, build it\n</teammate>',
  );
  await say('@writer describe it');
  await say('@all report');

  expect(speakers()).toEqual(['General', 'Coder', 'Writer', 'General', 'Coder', 'Writer']);
  const own = server.requests[4].messages.filter(({ role }: { role: string }) => role === 'assistant');
  expect(own).toMatchObject([{ content: 'Built' }]);
});

test('two agents that keep naming each other are stopped, and can be let go on', async () => {
  const { app, server, session, say, speakers } = await startTeam();
  app.settings.preferences.update({ handOverLimit: 2 });
  server.when(({ tools }) => !!tools, 'Over to @coder and @general');
  await say('Begin');
  expect(speakers()).toEqual(['General', 'Coder', 'General']);
  expect(session.conversation.path.value.at(-1)).toMatchObject({ kind: 'error', cause: 'loop' });
  await app.runs.request(session, { kind: 'resume' });
  expect(speakers().slice(3, 4)).toEqual(['Coder']);
});

test('the user can step in, and Regenerate and AI Actions stay with the active agent', async () => {
  const { app, server, session, say, speakers, replies } = await startTeam();
  const hold = gate();
  server.reply({ text: ['@coder ', hold, 'go'] }, 'Writing', 'Again', 'Fixed');
  const first = say('Begin');
  await hold.reached;
  const second = say('No, @writer first');
  hold.release();
  await Promise.all([first, second]);
  await app.runs.request(session, { kind: 'resume', after: replies().at(-1)!.after });
  await app.runs.request(session, {
    kind: 'message',
    message: { text: 'Fix grammar', instruction: 'Mend it' },
  });
  expect(speakers()).toEqual(['General', 'Writer', 'Writer']);
});

test('after a failure part-way through @all, Retry reaches those who have not answered', async () => {
  const { app, server, session, say, speakers } = await startTeam();
  server.reply('One', { error: 'credit' }, 'Two', 'Three');
  await say('@all report');
  await app.runs.request(session, { kind: 'resume' });
  expect(speakers()).toEqual(['General', 'Coder', 'Writer']);
});

test('every round of a goal begins with whom it names, or with the coordinator', async () => {
  const { app, server, session, say, speakers } = await startTeam();
  const pursue = (objective: string) =>
    app.runs.request(session, { kind: 'goal', goal: { objective, maxRounds: 2 } });
  server.reply('Over to @writer', 'Described', verdict(0.5, 'More'), 'Built', verdict(1));
  await pursue('@Coder build it');
  server.reply('Hello', 'Planned', verdict(1));
  await say('@Coder hi');
  await pursue('Plan it');
  expect(speakers()).toEqual(['Coder', 'Writer', 'Coder', 'Coder', 'General']);
});

test('Mark Done while @all is answered drops nobody', async () => {
  const { app, server, session, say, speakers } = await startTeam();
  const change = (action) => app.runs.request(session, { kind: 'task', change: { task: 't', ...action } });
  server.reply(
    'Begun',
    () => (void change({ action: 'step', step: 1, status: 'done' }), 'One'),
    'Two',
    'Three',
  );
  await change({ action: 'start', goal: 'Ship it', steps: ['Draft'] });
  await say('@all report');
  expect(speakers()).toEqual(['General', 'General', 'Coder', 'Writer']);
  expect(lastText(server.requests[2])).toContain('[done] Draft');
});

test.each([
  ['@Writer describe it', ['Coder', 'Writer'], false],
  ['Use tabs', ['Coder', 'Coder'], true],
  ['@all be brief', ['Coder', 'Coder', 'General', 'Writer'], true],
])('%j is sent while Coder works', async (text, expected, steers) => {
  const { server, say, speakers } = await startTeam();
  server.reply(() => (void say(text), call('list_files')), 'One', 'Two', 'Three');
  await say('@Coder build it');
  expect(speakers()).toEqual(expected);
  expect(lastText(server.requests[1]) === text).toBe(steers);
});

test('a child’s result goes to the member who launched it', async () => {
  const { app, server, session, say, speakers } = await startTeam();
  const hold = gate();
  childScript(server, 'Count', { text: [hold, 'Seven'] });
  server.reply(launch({ task: 'Count' }), 'Waiting', 'Described', 'It is seven');
  const done = say('@Coder @Writer go');
  await until(app.runs.states, (states) => !!states.get(session.id)?.activity?.startsWith('Waiting'));
  hold.release();
  await done;
  expect(speakers()).toEqual(['Coder', 'Writer', 'Coder']);
});

test.each([
  ['message', '/haiku on rain'],
  ['message', '@Writer /haiku on rain'],
  ['goal', '/haiku on rain'],
] as const)('a skill is sent once in a team: %s %j', async (kind, text) => {
  const { app, server, session, say } = await startTeam();
  const bytes = encodeText('---\nname: haiku\ndescription: Poems\n---\nUse three lines.');
  await installSkill(app, { name: 'haiku', description: 'Poems', files: [{ path: 'SKILL.md', bytes }] });
  server.reply(call('list_files'), 'Drops', ...(kind === 'goal' ? [verdict(1)] : []), 'Welcome');
  await app.runs.request(session, { kind, message: { text }, goal: { objective: text, maxRounds: 1 } });
  await say('Thanks');
  for (const request of [server.requests[0], server.requests.at(-1)])
    expect(JSON.stringify(request).split('Use three lines.')).toHaveLength(2);
});

test('another model for a member’s reply replaces its own, for it alone and until it leaves', async () => {
  const { app, server, session, say, replies } = await startTeam();
  const { meta } = session.conversation;
  app.settings.profiles.put({ id: 'coder', name: 'Coder', model: { connection: 'test', model: 'own' } });
  server.when(({ tools }) => !!tools, 'Done');
  await say('@coder go');
  const { author, after } = replies().at(-1)!;
  meta.update(withModel({ connection: 'test', model: 'tried' }, author, meta.value, app.settings));
  await app.runs.request(session, { kind: 'resume', after });
  await say('@all again');
  for (const included of [false, true]) meta.update(withMember('coder', included, meta.value, app.settings));
  await say('@coder once more');
  const models = server.requests.filter(({ tools }) => tools).map(({ model }) => model);
  expect(models).toEqual(['own', 'tried', MODEL, 'tried', MODEL, 'own']);
});

test('a member does not move to the default model when the conversation’s connection is gone', async () => {
  const { server, session, say } = await startTeam();
  session.conversation.meta.update({ model: { connection: 'removed', model: MODEL } });
  await say('@coder go');
  expect(session.conversation.path.value.at(-1)).toMatchObject({ cause: 'no-model' });
  expect(server.requests).toEqual([]);
});

test('members with one name, or named All, each have a handle of their own', async () => {
  const { app, server, session, say, replies } = await startTeam();
  app.settings.profiles.put({ id: 'twin', name: 'coder' });
  app.settings.profiles.put({ id: 'every', name: 'All' });
  session.conversation.meta.update({ members: ['coder', 'twin', 'every'] });
  server.reply('Over to @All-2', 'Over to @coder', 'Done');
  await say('@coder-2 go');
  expect(replies().map(({ author }) => author?.id)).toEqual(['twin', 'every', 'coder']);
  expect(systemText(server.requests[0])).toContain(
    '@coder-2, a member of a team with @General, @Coder, @All-2',
  );
  expect(lastText(server.requests[1])).toContain('<teammate name="coder-2">');
});
