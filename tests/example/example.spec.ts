import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test as base } from '../support/browser/easel';
import { call, lastText, type ChatRequest } from '../support/servers/model-server';
import { copyWithExample, exampleFiles, runIn } from './project';

const FOLDER = 'src/lib/features/reading-time/';

const test = base.extend({
  siteRoot: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), 'easel-example-'));
    try {
      copyWithExample(root);
      runIn(root, 'npm run check');
      runIn(root, 'npm run layers');
      runIn(root, `npx eslint --max-warnings 0 ${FOLDER}`);
      runIn(root, 'npm run build');
      await use(join(root, 'build'));
    } finally {
      rmSync(root, { recursive: true });
    }
  },
});

const toolNames = (request: ChatRequest) => request.tools?.map((tool) => tool.function.name) ?? [];

test('one folder and two lines give a tool, a card and a settings section', async ({
  easel,
  page,
  model,
}) => {
  const outside = exampleFiles().filter(({ path }) => !path.startsWith(FOLDER));
  expect(outside.map(({ path, code }) => [path, code.match(/^[+-]/gm)])).toEqual([
    ['src/lib/features/agent.ts', ['+']],
    ['src/lib/features/ui.ts', ['+']],
  ]);

  model.reply(
    call('write_file', { path: 'essay.md', content: 'One more word. '.repeat(200) }),
    call('count_words', { path: 'essay.md' }),
    'It is short.',
  );
  await easel.ask('How long is my essay?');
  expect(toolNames(model.requests[0])).toContain('count_words');
  expect(lastText(model.requests[2])).toBe('essay.md has 600 words.');
  await expect(easel.replies).toContainText('600 words, about 3 min to read');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Reading time' }).click();
  await page.getByLabel('Words per minute').fill('100');
  await page.getByLabel('Words per minute').blur();
  await easel.saved();
  await page.reload();
  await easel.sidebar.getByRole('link').click();
  await expect(easel.replies).toContainText('600 words, about 6 min to read');

  await easel.menu('Chat Settings');
  await page.getByRole('checkbox', { name: 'Read files' }).uncheck();
  await page.keyboard.press('Escape');
  model.reply('I may not read it.');
  await easel.ask('And now?');
  expect(toolNames(model.requests[3])).toContain('write_file');
  expect(toolNames(model.requests[3])).not.toContain('count_words');
});
