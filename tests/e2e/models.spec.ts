import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  TextReader,
  TextWriter,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js';
import { test as base, Easel, expect } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { MODEL, startModelServer, TITLE, type ModelServer } from '../support/servers/model-server';

const KEY = 'sk-dummy-0123456789-wxyz';

const test = base.extend<{ serve: typeof startModelServer }>({
  serve: async ({}, use) => {
    const servers: ModelServer[] = [];
    await use(async (options) => {
      servers.unshift(await startModelServer({ key: KEY, ...options }));
      return servers[0]!;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

const openForm = (page: Page, preset: string, server: ModelServer) =>
  page.goto(`./#/connect?preset=${preset}&baseUrl=${encodeURIComponent(server.url)}`);

async function connect(easel: Easel, preset: string, server: ModelServer) {
  await openForm(easel.page, preset, server);
  await easel.page.getByLabel('API key').fill(KEY);
  await easel.button('Connect').click();
  await expect(easel.composer).toBeVisible();
}

test('the form contacts nothing until asked, and names the cause and cure of a failure', async ({
  page,
  serve,
}) => {
  const easel = new Easel(page);
  const [server, closed, down] = [
    await serve({ models: ['one', 'two'] }),
    await serve({ cors: false }),
    await serve(),
  ];
  await down.close();
  const tryAddress = async (address: string, message: RegExp) => {
    await page.getByLabel('Address').fill(address);
    await easel.button('Connect').click();
    await expect(page.getByRole('alert')).toContainText(message);
  };

  await openForm(page, 'ollama', server);
  await expect(page.getByText(`OLLAMA_ORIGINS=${new URL(page.url()).origin}`)).toBeVisible();
  expect(server.traffic).toEqual([]);
  await tryAddress(closed.url, /CORS.*OLLAMA_ORIGINS/);
  await tryAddress(down.url, /Check that the server is running/);
  await tryAddress('ftp://files', /Enter the server’s address/);
  await tryAddress(server.url, /needs an API key/);
  await page.getByLabel('API key').fill('wrong');
  await tryAddress(server.url, /did not accept the API key/);

  await page.getByLabel('API key').fill(` ${KEY} `);
  await page.getByLabel('Address').fill(new URL(server.url).host);
  await easel.button('List models').click();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('two');
  await easel.button('Connect').click();
  await expect(easel.button('Model: two')).toBeVisible();
  expect(new URL(page.url()).hash).toBe('#/');
});

test('a conversation moves between providers with its tool history', async ({ page, serve }) => {
  const easel = new Easel(page);
  const stops = [];
  for (const preset of ['gemini', 'mistral', 'openai', 'anthropic']) {
    const server = await serve({ preset, models: [`${preset}-model`], contextWindow: 128_000 });
    server.reply(
      { reasoning: 'Look first.', toolCalls: [{ name: 'list_files', arguments: {} }] },
      `From ${preset}`,
    );
    await connect(easel, preset, server);
    stops.unshift({ preset, server });
  }

  for (const [earlier, { preset, server }] of stops.entries()) {
    await easel.button(/^Model: /).click();
    await page.getByRole('combobox', { name: 'Search models' }).fill(preset);
    await expect(page.getByRole('option')).toContainText(preset === 'openai' ? 'OpenAI' : '128K context');
    await page.keyboard.press('Enter');
    await easel.ask('Your turn');
    await expect(easel.replies.last()).toContainText(`From ${preset}`);
    expect(JSON.stringify(server.requests[1]).match(/no files here/g)).toHaveLength(earlier + 1);
  }
});

test('a key is masked, can be kept for one tab, and can be removed', async ({ page, serve }) => {
  const easel = new Easel(page);
  await openForm(page, 'groq', await serve({ preset: 'groq' }));
  await expect(page.getByText('not Groq’s own address')).toBeVisible();
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Keep the key for this tab only').check();
  await easel.button('Connect').click();
  await expect(easel.composer).toBeVisible();

  await page.goto('./#/settings/models');
  const providers = (tab: Easel) => tab.page.getByRole('list', { name: 'Providers' });
  const choose = async (item: string) => {
    await easel.button('Options for Groq').click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  await expect(providers(easel)).toContainText('Key ••••wxyz, this tab only');
  await page.reload();
  await expect(providers(easel)).toContainText('this tab only');
  const other = await easel.newTab();
  await expect(providers(other)).toContainText('No key');

  // A tab that lacks the key still keeps it out of what it exports.
  await other.page.goto('./#/');
  const files = filesDrawer(other.page);
  await files.open();
  await files.upload({ 'env.txt': `KEY=${KEY}` });
  const [zip] = await Promise.all([
    other.page.waitForEvent('download'),
    files.button('Download all').click(),
  ]);
  await expect(other.page.getByText('A stored key is blanked out in env.txt.')).toBeVisible();
  const [entry] = await new ZipReader(
    new Uint8ArrayReader(new Uint8Array(readFileSync(await zip.path()))),
  ).getEntries();
  expect(await (entry as FileEntry).getData(new TextWriter())).toMatch(/^KEY=\(key removed\)\*+$/);
  await other.page.goto('./#/settings/models');

  await page.bringToFront();
  await choose('Change key');
  await page.getByLabel('API key').fill('sk-dummy-0123456789-next');
  await page.getByLabel('Keep the key for this tab only').uncheck();
  await easel.button('Save').click();
  await expect(providers(other)).toContainText('Key ••••next');

  await page.getByRole('textbox', { name: 'Context window in tokens' }).fill('32,000');
  await page.keyboard.press('Enter');
  await easel.button(/^Default model/).click();
  await expect(page.getByRole('option', { name: /32K context/ })).toBeVisible();
  await page.keyboard.press('Escape');

  await choose('Remove key');
  await expect(providers(easel)).toContainText('No key');
  await choose('Remove provider');
  await easel.button('Remove').click();
  await expect(providers(easel)).toBeHidden();
});

test('OpenRouter signs in, and its image model draws into the chat', async ({ page, serve }) => {
  const easel = new Easel(page);
  const server = await serve({ preset: 'openrouter' });
  await openForm(page, 'openrouter', server);
  await easel.button('Sign in with OpenRouter').click();
  await expect(easel.composer).toBeVisible();
  expect(page.url()).not.toContain('code');

  await page.goto('./#/settings/models');
  await page.getByLabel('Image provider').selectOption('OpenRouter');
  await expect(page.getByLabel('Image model')).toHaveValue('test-painter');
  await page.goto('./#/');
  server.reply(
    { toolCalls: [{ name: 'generate_image', arguments: { prompt: 'A red kite' } }] },
    'Here it is.',
  );
  await easel.ask('Draw a kite');

  const transcript = page.getByRole('region', { name: 'Transcript' });
  await expect(transcript).toContainText('images/a-red-kite.png');
  await expect(transcript.locator('img')).toHaveJSProperty('naturalWidth', 3);
  await expect(easel.sidebar).toContainText(TITLE);
});

test('a provider that was restored without the secret in its address gets it back in place', async ({
  page,
  model,
}) => {
  const easel = new Easel(page);
  await page.goto('./#/import');
  await page.getByLabel('Choose an export or a backup').setInputFiles({
    name: 'backup.zip',
    mimeType: 'application/zip',
    buffer: await backupWithAddress(`${new URL(model.url).origin}/(key removed)/v1`),
  });
  await expect(page.getByText('Enter the whole address under Settings › Models.')).toBeVisible();
  await page.goto('./#/settings/models');
  await easel.button('Enter address').click();
  await easel.button('Save').click();
  await expect(page.getByText('Put the secret back')).toBeVisible();
  await page.getByRole('textbox', { name: 'Address' }).fill(model.url);
  await easel.button('Save').click();
  await expect(easel.button('Enter address')).toBeHidden();
  await page.goto('./#/');
  model.reply('Back again.');
  await easel.ask('Hello');
  await expect(easel.replies).toContainText('Back again.');
});

async function backupWithAddress(baseUrl: string): Promise<Buffer> {
  const connections = [{ id: 'c', name: 'Gateway', preset: 'custom', baseUrl, models: [{ id: MODEL }] }];
  const preferences = { defaultModel: { connection: 'c', model: MODEL } };
  const zip = new ZipWriter(new Uint8ArrayWriter());
  await zip.add('easel-backup.json', new TextReader(JSON.stringify({ format: 2 })));
  const index = { settings: { connections, preferences }, documents: [], contents: {} };
  await zip.add('index.json', new TextReader(JSON.stringify(index)));
  return Buffer.from(await zip.close());
}
