import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { callTools, runBash, START } from '../../../../tests/support/browser/scripts';
import { zipOf } from '../../../../tests/support/samples/zip';
import { startEverything, startMcpServer } from '../../../../tests/support/servers/mcp-servers';
import { call, lastText } from '../../../../tests/support/servers/model-server';

test.describe.configure({ timeout: 120_000 });

const SKILL =
  '---\nname: word-count\ndescription: Counts the words in a text.\n---\n\nRun scripts/count.sh.\n';
const SCRIPT = 'echo "$(echo "$1" | wc -w) words"\n';

const dialog = (page: Page, name: string) => page.getByRole('dialog', { name, exact: true });

async function addSkill({ page }: Easel, source: string, files: Parameters<Page['setInputFiles']>[1]) {
  await page.getByRole('button', { name: 'Add a skill' }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: source }).click();
  await (await choosing).setFiles(files);
}

async function fillServer(easel: Easel, name: string, url: string) {
  await easel.button('Add a server').click();
  await easel.page.getByLabel('Address').fill(url);
  await easel.page.getByLabel('Name', { exact: true }).fill(name);
}

test('a skill is shown, installed, loaded and run, and another is written in the canvas', async ({
  easel,
  model,
  page,
}, info) => {
  await easel.menu('Plugins');
  const nameless = Buffer.from(SKILL.replace('name: word-count\n', ''));
  await addSkill(easel, 'or zip', { name: 'SKILL.md', mimeType: 'text/markdown', buffer: nameless });
  await expect(page.getByRole('alert')).toContainText('“name” is missing');

  const zip = await zipOf({ 'word-count/SKILL.md': SKILL, 'word-count/scripts/count.sh': SCRIPT });
  await addSkill(easel, 'or zip', {
    name: 'pack.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from(zip),
  });
  const preview = dialog(page, 'Install word-count?');
  await expect(preview).toContainText('Run scripts/count.sh.');
  await preview.getByRole('button', { name: 'scripts/count.sh' }).click();
  await expect(preview).toContainText('wc -w');
  await easel.button('Install').click();
  await expect(page.getByRole('switch', { name: 'word-count' })).toBeChecked();

  const folder = info.outputPath('word-count');
  mkdirSync(`${folder}/scripts`, { recursive: true });
  writeFileSync(`${folder}/SKILL.md`, SKILL);
  writeFileSync(`${folder}/scripts/count.sh`, SCRIPT.replace('words', 'words in all'));
  await addSkill(easel, 'From a folder', folder);
  await easel.button('Replace').click();
  await expect(preview).toBeHidden();
  await dialog(page, 'Plugins').getByRole('button', { name: 'Close', exact: true }).click();

  const load = { name: 'use_skill', arguments: { name: 'word-count' } };
  await callTools(easel, model, load, runBash('bash skills/word-count/scripts/count.sh "one two three"'));
  expect(JSON.stringify(model.requests.at(-1))).toContain('3 words in all');
  await expect(easel.button('Used the skill word-count')).toBeVisible();

  await easel.menu('Plugins');
  await easel.button('Add a skill').click();
  await page.getByRole('menuitem', { name: 'Write one in the canvas' }).click();
  await expect(easel.editor).toContainText('name: my-skill');
  await easel.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('Answer in rhyme.');
  await easel.button('Install skill').click();
  await easel.button('Install').click();
  await expect(page.getByText('Installed my-skill')).toBeVisible();
  await easel.composer.fill('/my');
  await page.getByRole('option', { name: '/my-skill' }).click();
  await expect(easel.composer).toHaveValue('/my-skill ');
  model.reply('Fine, a line.');
  await easel.ask('/my-skill Greet me');
  await expect(easel.replies.last()).toContainText('Fine, a line.');
  expect(lastText(model.requests.at(-1)!)).toContain('Answer in rhyme.');
});

test('the reference server’s tools ask, answer, stop, pass to a branch and fail softly', async ({
  easel,
  model,
  page,
}) => {
  const everything = await startEverything();
  try {
    await easel.menu('Plugins');
    await fillServer(easel, 'Everything', everything.url);
    await easel.button('Connect').click();
    await expect(page.getByRole('switch', { name: 'Everything' })).toBeChecked(START);
    await easel.button('Details of Everything').click();
    await page.getByRole('switch', { name: 'Trust Get Tiny Image' }).click();
    await page.getByRole('switch', { name: 'Trust Get Structured Content' }).click();
    await expect(page.getByText('Connected', { exact: true })).toBeVisible();
    await easel.button('Done').click();
    await dialog(page, 'Plugins').getByRole('button', { name: 'Close', exact: true }).click();

    model.reply(
      call('mcp_everything_get-sum', { a: 2, b: 3 }),
      call('mcp_everything_get-sum', { a: 20, b: 30 }),
      call('mcp_everything_get-tiny-image'),
      call('mcp_everything_get-structured-content', { location: 'Chicago' }),
      'All done.',
    );
    await easel.send('Try the tools');
    await expect(page.getByRole('region', { name: 'Approval' })).toContainText('"a": 2');
    await easel.button('Trust this tool').click();
    await expect(easel.replies).toContainText('All done.');
    expect(lastText(model.requests[2])).toBe('The sum of 20 and 30 is 50.');
    await expect(page.getByRole('img', { name: 'Get Tiny Image' })).toHaveJSProperty('naturalWidth', 20);
    await page.getByRole('button', { name: 'Get Structured Content' }).click();
    await expect(easel.replies).toContainText('"temperature": 36');

    model.reply(call('mcp_everything_trigger-long-running-operation', { duration: 300, steps: 1000 }));
    await easel.send('Take your time');
    await easel.button('Approve').click();
    await expect(page.getByText(/Long Running.* · \d+%/).first()).toBeVisible();
    await easel.button('Stop').click();
    await expect(easel.button(/Long Running.* · stopped/)).toBeVisible();
    await easel.idle();
  } finally {
    everything.close();
  }

  const original = page.url();
  await easel.replies.first().hover();
  await easel.replies
    .first()
    .getByRole('button', { name: /^Branch/ })
    .click();
  await expect(page).not.toHaveURL(original);
  await expect(easel.messages).toHaveCount(1);
  const told = await callTools(easel, model, { name: 'mcp_everything_get-sum', arguments: { a: 1, b: 1 } });
  expect(told).toContain('Everything cannot be reached');
  await easel.menu('Plugins');
  await expect(dialog(page, 'Plugins').getByRole('alert')).toContainText('cannot be reached');
});

test('a server without CORS is explained, and one with OAuth becomes a profile’s default', async ({
  easel,
  model,
  page,
}) => {
  const server = await startMcpServer({ cors: false, token: 'secret', oauth: true });
  try {
    await page.goto('./#/settings/plugins');
    await fillServer(easel, 'Notes', server.url);
    await easel.button('Connect').click();
    await expect(page.getByRole('alert')).toContainText('does not allow requests from this page (CORS)');

    server.options.cors = true;
    await page.getByRole('radio', { name: 'OAuth' }).click();
    await easel.button('Sign in').click();
    await expect(dialog(page, 'Notes').getByRole('listitem')).toHaveText(/greet/, START);
    expect(page.url()).not.toContain('code=');
    await page.getByRole('switch', { name: 'Trust greet' }).click();
    await easel.button('Done').click();

    await page.getByRole('link', { name: 'agent profile' }).click();
    await easel.button('Edit General').click();
    await page.getByRole('group', { name: 'Plugins' }).getByLabel('Notes').check();
    await easel.button('Save').click();
    await page.goto('./#/');
    expect(await callTools(easel, model, { name: 'mcp_notes_greet', arguments: {} })).toBe(
      `greet at ${server.origin}`,
    );
  } finally {
    server.close();
  }
});
