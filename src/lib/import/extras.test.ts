import { describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { deleteProject } from '$lib/workspace/projects';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { chatGptChat, shortChat, START } from '../../../tests/support/samples/exports';
import { zipOf } from '../../../tests/support/samples/zip';
import { readExports } from './read';
import { importBatches } from './run';

const json = JSON.stringify;
const describeUnread = (entries: { name: string }[]) => entries.map(({ name }) => name);

function importInto(app: App, contents: BlobPart[], bringBack = false) {
  const files = contents.map((content) => new File([content], 'export'));
  return importBatches(app, readExports(files), { bringBack });
}

function filesOf(app: App, project: string) {
  return withHandle(app.sessions.openVolume(project), ({ table }) =>
    Promise.all(
      [...table.index.value.byPath].map(async ([path, { revision }]) => [
        path,
        await app.store.blobs.text(revision.hash),
      ]),
    ),
  );
}

test('full storage ends an import with the stored count, and the user’s own work is still saved', async () => {
  const app = await openApp();
  const { db } = app.store;
  const write = db.write.bind(db);
  const full = vi.spyOn(db, 'write').mockImplementation((job) =>
    write(async () => {
      const result = await job();
      if ((await db.list.count()) > 120) throw new DOMException('', 'QuotaExceededError');
      return result;
    }),
  );
  const file = json(Array.from({ length: 210 }, (_, at) => shortChat(`Chat ${at}`)));
  const report = await importInto(app, [file]);
  expect(report.failure).toContain('Storage is full');
  expect([report.added, await db.list.count()]).toEqual([100, 100]);

  (await openSession(app)).conversation.begin();
  await app.store.flush();
  expect(app.store.state.value.status).toBe('saved');
  full.mockRestore();
  expect(await importInto(app, [file])).toMatchObject({ added: 110, unchanged: 100 });
});

describe('Claude', () => {
  const chat = {
    uuid: 'c',
    name: 'Rye',
    project_uuid: 'p',
    chat_messages: [{ sender: 'human', text: 'Hi' }],
  };
  const projects = [
    {
      uuid: 'p',
      name: 'Bakery',
      description: 'Bread',
      prompt_template: 'Use grams.',
      docs: [{ filename: 'prices.pdf', content: 'Rye 4' }],
    },
    { uuid: 's', name: 'How to use Claude', is_starter_project: true, docs: [] },
  ];
  const memories = [
    { conversations_memory: 'Bakes at night.', project_memories: { p: 'The oven runs hot.' } },
  ];
  const zip = () =>
    zipOf({
      'conversations.json': json([chat]),
      'projects.json': json(projects),
      'memories.json': json(memories),
      'users.json': json([{ email_address: 'private' }]),
      'design_chats/1.json': json({ messages: [] }),
    });

  test.each([
    ['one zip', async () => [await zip()]],
    ['files in any order', () => [json([chat]), json(memories), json(projects)]],
    [
      'several zips',
      () =>
        Promise.all([
          zipOf({ 'conversations.json': json([chat]), 'projects.json': '[]' }),
          zipOf({ 'projects/p.json': json(projects[0]) }),
          zipOf({ 'memories.json': json(memories) }),
        ]),
    ],
  ])('a project arrives with its instructions, files, memory and conversations from %s', async (_, files) => {
    const app = await openApp();
    const report = await importInto(app, await files());
    expect(report).toMatchObject({ added: 1, projects: 1, unreadable: [], skipped: [] });
    expect(app.settings.projects.value).toMatchObject([{ name: 'Bakery', instructions: 'Use grams.' }]);
    const [{ id }] = app.settings.projects.value;
    expect((await filesOf(app, id)).sort()).toEqual([
      ['memory.md', 'The oven runs hot.'],
      ['prices.pdf.txt', 'Rye 4'],
    ]);
    expect(await app.store.db.list.toArray()).toMatchObject([{ project: id }]);
    expect(report.offers).toMatchObject([{ name: 'Claude’s memories', text: 'Bakes at night.' }]);
  });

  test('the rest is named, and a second import changes nothing', async () => {
    const app = await openApp();
    expect(describeUnread((await importInto(app, [await zip()])).leftOut)).toEqual([
      'Descriptions of projects',
      'Claude’s example project',
      'Account details',
      'Design chats',
    ]);
    app.settings.projects.put({ ...app.settings.projects.value[0], name: 'Mine', instructions: 'Use cups.' });
    await app.store.saved();
    const updates = await app.store.db.updates.count();
    const again = await importInto(app, [await zip()]);
    expect(again).toMatchObject({ unchanged: 1, projects: 0 });
    expect(describeUnread(again.leftOut)).toContain('The instructions of “Bakery”');
    expect(await app.store.db.updates.count()).toBe(updates);
  });

  test('a deleted project comes back only when asked for', async () => {
    const app = await openApp();
    await importInto(app, [await zip()]);
    await deleteProject(app.store, app.settings, app.settings.projects.value[0].id, 'keep');
    expect((await importInto(app, [await zip()])).deleted).toEqual(['Project “Bakery”']);
    expect(app.settings.projects.value).toEqual([]);
    expect(await importInto(app, [await zip()], true)).toMatchObject({ projects: 1, updated: 1 });
    expect(await filesOf(app, app.settings.projects.value[0].id)).toHaveLength(2);
  });
});

describe('ChatGPT', () => {
  function chat(id: string, time: number, instructions: string, fields: object = {}) {
    const context = {
      content_type: 'user_editable_context',
      user_profile: 'The user provided the following information.\nUser profile:\n```I bake.```',
      user_instructions: `The user provided the additional info:\n\`\`\`${instructions}\`\`\``,
    };
    const memory = { content_type: 'model_editable_context', model_set_context: '1. Likes rye.' };
    return chatGptChat(
      id,
      [
        ['context', 'root', 'user', context, { create_time: null }],
        ['memory', 'context', 'assistant', memory],
        ['q', 'memory', 'user', 'Hi'],
      ],
      { create_time: time, ...fields },
    );
  }
  const file = json([
    chat('Old', START - 9, 'Be long.', { gizmo_id: 'g-p-1' }),
    chat('New', START, 'Be brief.', { gizmo_id: 'g-p-1' }),
    chat('Older', START - 99, 'Be long.', { gizmo_id: 'g-2' }),
  ]);

  test('the newest custom instructions are taken once, and a project keeps its conversations together', async () => {
    const app = await openApp();
    const report = await importInto(app, [file]);
    expect(app.settings.preferences.value.instructions).toBe('I bake.\n\nBe brief.');
    expect(report.notes).toEqual([expect.stringContaining('are now your personal instructions')]);
    expect(describeUnread(report.offers)).toEqual(['ChatGPT’s memories']);
    expect(describeUnread(report.leftOut).join()).toMatch(/projects.*Earlier versions.*custom GPTs/);
    const [project] = app.settings.projects.value;
    expect(await app.store.db.list.where({ project: project.id }).count()).toBe(2);

    app.settings.preferences.update({ instructions: undefined });
    expect((await importInto(app, [file])).offers).toHaveLength(2);
    expect(app.settings.preferences.value.instructions).toBeUndefined();
  });

  test('the user’s own instructions are added to only when they ask', async () => {
    const app = await openApp();
    app.settings.preferences.update({ instructions: 'Mine.' });
    const { offers } = await importInto(app, [file]);
    expect(app.settings.preferences.value.instructions).toBe('Mine.');
    for (const offer of [...offers, ...offers]) await offer.take();
    expect(app.settings.preferences.value.instructions).toBe(
      'Mine.\n\nI bake.\n\nBe brief.\n\n1. Likes rye.',
    );
    expect((await importInto(app, [file])).offers).toEqual([]);
  });
});

test('Open WebUI: a folder becomes a project, also for a chat that is here already', async () => {
  const messages = [{ role: 'user', content: 'Hi', usage: { total_tokens: 3 } }];
  const chat = { id: 'a', title: 'Rye', chat: { messages, params: { top_k: 5, system: 'Be kind.' } } };
  const app = await openApp();
  const { leftOut } = await importInto(app, [json([chat])]);
  expect(describeUnread(leftOut)).toEqual(['Model parameters', 'Token counts and timings']);
  expect(await importInto(app, [json([{ ...chat, folder_id: 'f' }])])).toMatchObject({
    updated: 1,
    projects: 1,
  });
  const [{ id, name }] = app.settings.projects.value;
  expect(name).toBe('Open WebUI folder with “Rye”');
  expect(await app.store.db.list.toArray()).toMatchObject([{ project: id, instructions: 'Be kind.' }]);
});

test('llama.cpp: a fork names its origin, and the rest is named', async () => {
  const chat = (conv: object) => ({
    conv,
    messages: [{ id: 1, role: 'user', content: 'Hi', timings: { n: 3 } }],
  });
  const fork = {
    id: 'b',
    name: 'Fork',
    forkedFromConversationId: 'a',
    mcpServerOverrides: [{ serverId: 's' }],
  };
  const app = await openApp();
  const { leftOut } = await importInto(app, [json([chat({ id: 'a', name: 'First' }), chat(fork)])]);
  expect(describeUnread(leftOut)).toEqual(['Token counts and timings', 'The choice of MCP servers']);
  const [first, second] = await app.store.db.list.toCollection().sortBy('title');
  expect(second.origin).toBe(first.id);
});
