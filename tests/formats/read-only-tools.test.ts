/** An MCP server whose tools say whether they only read, as format 2 first stored it. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { enabledPlugins } from '$lib/agent/model-choice';
import { withHandle } from '$lib/base/pool';
import { serverTools } from '$lib/features/mcp/server-tools';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { openApp } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-read-only-tools';
const FIXTURE = `${FOLDER}/settings.base64`;

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const { settings, store } = await openApp();
  const tool = { description: '', parameters: { type: 'object' } };
  const tools = [
    { ...tool, name: 'find', readOnly: true },
    { ...tool, name: 'add' },
  ];
  settings.plugins.put({
    kind: 'server',
    id: 'notes',
    name: 'Notes',
    url: 'https://notes.test/mcp',
    auth: 'none',
    tools,
  });
  const update = await withHandle(store.open(SETTINGS_DOC), ({ doc }) => Y.encodeStateAsUpdate(doc));
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, `${Buffer.from(update).toString('base64')}\n`);
});

test('a stored server still says which of its tools only read', async () => {
  const { settings, store } = await openApp();
  const update = Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64');
  await withHandle(store.open(SETTINGS_DOC), ({ doc }) => Y.applyUpdate(doc, update));
  expect(
    serverTools(enabledPlugins({ plugins: ['notes'] }, settings)).map(({ readOnly }) => readOnly),
  ).toEqual([true, undefined]);
});
