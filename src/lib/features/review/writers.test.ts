/** The agent's other ways to change a file leave marks. Scripts need a browser, so `review.spec.ts` has them. */
import { expect, test } from 'vitest';
import { ACTIONS, type AgentAction } from '$lib/features/actions/definitions';
import { actionMessage } from '$lib/features/actions/message';
import { applyChanges } from '$lib/features/children/copies/apply';
import { copyWorkspace } from '$lib/features/children/copies/changes';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import { agentEdits, openForReview } from '../../../../tests/support/reviewing';

const [CODE, FIXED] = ['count = len(values) - 1\nprint(count)\n', 'count = len(values) - 2\nprint(count)\n'];

async function start() {
  const chat = await startChat();
  await chat.session.newCanvas('a.py', CODE);
  return { ...chat, marks: async () => (await openForReview(chat.session.workspace, 'a.py')).marks() };
}

test('an AI Action that is answered with a code block', async () => {
  const { app, server, session, marks } = await start();
  const action = Object.values(ACTIONS)
    .flat()
    .find(({ label }) => label === 'Fix Bugs') as AgentAction;
  server.reply(`\`\`\`python\n${FIXED}\`\`\``);
  const message = await actionMessage(session, action, { file: session.canvas!, content: CODE }, '');
  await app.runs.request(session, { kind: 'message', message });
  expect(await marks()).toEqual(['1 → 2']);
});

test('a child whose changes are applied', async () => {
  const { app, session, marks } = await start();
  const child = await openSession(app);
  child.conversation.meta.update({ files: { workspace: 'isolated' } });
  await copyWorkspace(session.workspace, child);
  await agentEdits(child.workspace, 'a.py', () => FIXED);
  await applyChanges(child, session.workspace);
  expect(await marks()).toEqual(['1 → 2']);
});
