import { expect, onTestFinished, test } from 'vitest';
import { startChat } from '../../../../tests/support/memory-app';
import { childScript, launch, MODEL, startModelServer } from '../../../../tests/support/servers/model-server';

test.each([
  { local: false, approved: false, asked: 1, sent: 0 },
  { local: false, approved: true, asked: 1, sent: 1 },
  { local: true, approved: false, asked: 0, sent: 1 },
])(
  'a child moves to another hosted provider only with consent: %o',
  async ({ local, approved, ...expected }) => {
    const [{ app, server, session, say }, other] = await Promise.all([startChat(), startModelServer()]);
    onTestFinished(() => other.close());
    const models = [{ id: MODEL, local }];
    await app.connections.save({ id: 'other', name: 'Other', preset: 'custom', baseUrl: other.url, models });
    app.settings.profiles.put({ id: 'big', name: 'Big', model: { connection: 'other', model: MODEL } });
    session.conversation.meta.update({ approval: 'never' });
    const asked = new Set<string>();
    app.runs.states.subscribe((states) => {
      const approval = states.get(session.id)?.approval;
      if (!approval) return;
      asked.add(approval.id);
      app.runs.answer(session.id, approval.id, { approved, reason: 'Too costly' });
    });
    childScript(other, 'Work', 'Done');
    server.reply(launch({ task: 'Work', profile: 'Big' }), 'Waiting', 'Good');
    await say('Go');
    expect({ asked: asked.size, sent: other.requests.length }).toEqual(expected);
    const isToldWhy = JSON.stringify(server.requests).includes('Their reason: Too costly');
    expect(isToldWhy).toBe(expected.sent === 0);
  },
);
