import { writeFile } from 'node:fs/promises';
import { expect, test } from '../support/fixtures';
import { JOBS } from './jobs';
import type { Cost } from './reporter';
import { User } from './user';

const { EVAL_ADDRESS = '', EVAL_MODEL = '', EVAL_KEY = '', EVAL_JOBS } = process.env;
const STEP_LIMIT = 8;

const names = EVAL_JOBS ? EVAL_JOBS.split(' ') : Object.keys(JOBS);
const unknown = names.find((name) => !Object.hasOwn(JOBS, name));
if (unknown) throw new Error(`There is no job ${unknown}. The jobs are: ${Object.keys(JOBS).join(', ')}.`);

async function connect(user: User): Promise<void> {
  const { page } = user;
  await page.goto('./#/settings/general');
  await page.getByLabel('Step limit').fill(String(STEP_LIMIT));
  await page.keyboard.press('Tab');
  await page.goto(`./#/connect?${new URLSearchParams({ baseUrl: EVAL_ADDRESS, model: EVAL_MODEL })}`);
  await page.getByLabel('API key').fill(EVAL_KEY);
  await user.button('Connect').click();
  const refusal = page.getByRole('alert');
  await expect(user.composer.or(refusal).first()).toBeVisible();
  if (!(await user.composer.isVisible())) throw new Error(await refusal.innerText());
}

/** As the Usage panel counts them. */
async function tokensOf(user: User): Promise<Pick<Cost, 'input' | 'output'>> {
  await user.saved();
  await user.page.reload();
  await user.menu('Usage');
  const panel = user.page.getByRole('dialog', { name: 'Usage' });
  await expect(panel).toContainText('This conversation');
  const text = (await panel.innerText()).replaceAll(',', '');
  const figure = (label: string) => Number(text.match(`${label} tokens\\s+(\\d+)`)?.[1] ?? 0);
  return { input: figure('Input'), output: figure('Output') };
}

for (const name of new Set(names)) {
  test(name, async ({ page }, info) => {
    const requests: unknown[] = [];
    page.on('request', (request) => {
      if (/\/(completions|responses|messages)(\?|$)/.test(request.url()) && request.method() === 'POST')
        requests.push(request.postDataJSON());
    });
    const user = new User(page);
    await connect(user);
    try {
      await JOBS[name](user);
    } finally {
      await page.screenshot({ path: info.outputPath('end.png') });
      await writeFile(info.outputPath('requests.json'), JSON.stringify(requests, undefined, 2));
      await writeFile(info.outputPath('chat.txt'), await page.getByRole('main').innerText());
      const cost: Cost = { steps: requests.length, ...(await tokensOf(user)) };
      info.annotations.push({ type: 'cost', description: JSON.stringify(cost) });
    }
  });
}
