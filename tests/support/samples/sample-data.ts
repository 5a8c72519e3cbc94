/** Data that uses every kind of event and of document, from which a format's fixtures are written. */
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import type { ConversationEvent, NewEvent } from '$lib/domain/conversation/events';
import { updateMeta } from '$lib/store/conversations/update-meta';
import { conversationDoc, SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { openSession } from '../memory-app';

type EveryKind = { [Kind in ConversationEvent['kind']]: Omit<Extract<NewEvent, { kind: Kind }>, 'kind'> };

const model = { connection: 'local', model: 'small' };
const usage = { input: 120, output: 30, cost: 0.001 };

export async function fillWithSample(app: App) {
  const { store, settings } = app;
  settings.projects.put({ id: 'garden', name: 'Garden', instructions: 'Use metric units.' });
  settings.connections.put({
    id: 'local',
    name: 'Local',
    preset: 'custom',
    baseUrl: 'http://127.0.0.1:9/v1',
    models: [{ id: 'small' }],
  });
  settings.preferences.update({ defaultModel: model, stepLimit: 12 });
  settings.profiles.put({ id: 'botanist', name: 'Botanist', tools: ['read'] });
  settings.automations.put({
    id: 'water',
    kind: 'prompt',
    text: 'What needs water?',
    schedule: '0 8 * * *',
    missed: 'skip',
    paused: 'user',
    device: 'gone',
    since: 0,
  });
  const skill = { path: 'SKILL.md', hash: await store.blobs.put(SETTINGS_DOC, 'Prune in winter.'), size: 16 };
  settings.plugins.put({
    kind: 'skill',
    id: 'skill/pruning',
    name: 'pruning',
    description: 'When to prune',
    files: [skill],
  });

  const session = await openSession(app, 'beds');
  const { conversation, workspace } = session;
  conversation.meta.update({ title: 'Raised beds', project: 'garden', pinned: true, tags: ['spring'] });
  await session.newCanvas('plan.md', '# Beds\r\n');
  const { change } = await workspace.write('plan.md', '# Beds\r\nBeans 豆\r\n', { author: 'agent' });
  await withHandle(workspace.openCanvas(change.id), ({ text }) => text.insert(0, 'Typed since. '));
  await workspace.write('project/soil.bin', Uint8Array.of(255, 0, 254), { author: 'script' });
  for (const line of ['Sow in March.', 'Sow in April.'])
    await workspace.write('calendar.md', `${'A line that stays as it is.\n'.repeat(20)}${line}\n`, {
      author: 'user',
    });
  workspace.delete((await workspace.write('old.md', 'Deleted, and kept.', { author: 'user' })).change.id);
  conversation.meta.update({ tags: ['spring', 'beans'] });
  settings.projects.put({ id: 'garden', name: 'Garden', instructions: 'Use metric units.\nBe brief.' });
  const image = {
    hash: await store.blobs.put(conversationDoc('beds'), Uint8Array.of(137, 80, 78, 71)),
    mediaType: 'image/png',
  };

  const events: EveryKind = {
    user: {
      text: 'Plan two beds.',
      attachments: [{ file: change.id, path: 'plan.md', size: 8, text: '# Beds' }],
    },
    context: { note: 'plan.md is open.', canvas: change.id, config: { profile: 'botanist' } },
    task: { change: { action: 'start', task: 'layout', goal: 'Lay out the beds', steps: ['Measure'] } },
    goal: { change: { action: 'start', since: 0, objective: 'A full plan', maxRounds: 3 } },
    assistant: {
      text: 'Beans go first.',
      reasoning: 'They fix nitrogen.',
      toolCalls: [
        { id: 'call', name: 'write_file', arguments: '{"path":"plan.md"}', label: 'Editing plan.md' },
      ],
      end: 'done',
      model,
      usage,
    },
    'tool-result': {
      callId: 'call',
      tool: 'write_file',
      title: 'Edited plan.md',
      output: 'Done.',
      changes: [change],
      images: [image],
    },
    child: {
      change: {
        action: 'launch',
        child: 'seeds',
        title: 'Seeds',
        from: 'beds',
        task: 'List seeds.',
        workspace: 'shared',
      },
    },
    summary: { text: 'Two beds were planned.', replaced: 150, model, automatic: false },
    'summary-undone': { summary: 'summary' },
    'summary-failed': { message: 'The model gave no summary.' },
    error: { cause: 'overloaded', message: 'The server is busy.' },
  };
  let parent: string | null = null;
  for (const [kind, fields] of Object.entries(events))
    parent = conversation.append(parent, { kind, ...fields } as NewEvent, kind).id;
  conversation.append(null, { kind: 'user', text: 'Plan three beds.' }, 'other-branch');
  conversation.meta.update({ head: 'user' });
  conversation.spend.put({ id: 'spend', time: 1, purpose: 'reply', model, usage });

  await updateMeta(store, 'seeds', { createdAt: 1, parent: 'beds', workspace: 'beds', archived: true });
  const child = (await openSession(app, 'seeds')).conversation;
  child.append(null, { kind: 'user', text: 'List seeds.' });
  await store.saved();
}
