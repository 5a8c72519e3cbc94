import { expect, test, type BrowserContext, type Page } from '@playwright/test';
import { Easel } from '../support/browser/easel';
import { startSite } from '../support/servers/app-server';
import { gate, startModelServer, type ModelServer } from '../support/servers/model-server';

const KILLS = Number(process.env.CRASH_KILLS ?? 50);
const EXPORTED = 1000;

/** What must still hold once the browser is back. */
type Check = (easel: Easel) => Promise<void>;

/** Ends the processes of this browser, and no other, with no chance to flush. */
async function kill(context: BrowserContext) {
  const session = await context.browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const closed = context.waitForEvent('close');
  for (const { id } of processInfo) {
    try {
      process.kill(id, 'SIGKILL');
    } catch (error) {
      // A child can end by itself once its parent has gone.
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
  await closed;
}

function listedIds(page: Page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open('easel');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const keys = opening.result.transaction('list').objectStore('list').getAllKeys();
    await new Promise((resolve) => (keys.onsuccess = resolve));
    opening.result.close();
    return keys.result as string[];
  });
}

/** Leaves a reply arriving, of which a part that differs by round was shown as saved. */
async function startStream(easel: Easel, model: ModelServer, round: number): Promise<Check> {
  const words = Array.from({ length: 3000 }, (_, at) => `w${at} `);
  const cut = 1 + ((round * 37) % 200);
  const saved = words.slice(0, cut).join('').trim();
  const pause = gate();
  model.reply({ text: [...words.slice(0, cut), pause, ...words.slice(cut), gate()] });
  await easel.page.goto('./#/');
  await easel.send(`Round ${round}`);
  await expect(easel.replies).toContainText(saved);
  await easel.saved();
  const address = easel.page.url();
  pause.release();
  await expect(easel.replies).toContainText(words[cut + 1]!);
  return async ({ page, messages, replies }) => {
    await page.goto(address);
    await expect(messages).toContainText(`Round ${round}`);
    await expect(replies).toContainText(saved);
  };
}

function chatGptExport(round: number) {
  const node = (id: string, parent: string | null, role: string, text: string) => ({
    id,
    parent,
    children: parent ? [] : ['answer'],
    message: { id, author: { role }, create_time: 1, content: { content_type: 'text', parts: [text] } },
  });
  const conversations = Array.from({ length: EXPORTED }, (_, at) => ({
    conversation_id: `${round}-${at}`,
    title: `Imported ${round}-${at}`,
    create_time: 1,
    current_node: 'answer',
    mapping: {
      question: node('question', null, 'user', 'The question'),
      answer: node('answer', 'question', 'assistant', `${'Words. '.repeat(200)}The end.`),
    },
  }));
  return {
    name: 'conversations.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(conversations)),
  };
}

/** Leaves an import under way, with some of its conversations listed. */
async function startImport({ page }: Easel, round: number): Promise<Check> {
  const before = new Set(await listedIds(page));
  await page.goto('./#/import');
  await page.getByLabel('Choose an export or a backup').setInputFiles(chatGptExport(round));
  let listed: string[] = [];
  await expect
    .poll(async () => (listed = await listedIds(page)).length, { intervals: [20] })
    .toBeGreaterThan(before.size);
  expect(listed.length, 'the import is still under way').toBeLessThan(before.size + EXPORTED);
  let last: string | undefined;
  return async ({ page, replies }) => {
    const now = new Set(await listedIds(page));
    expect(listed.filter((id) => !now.has(id))).toEqual([]);
    // Chosen at the first check, before later rounds have added their own.
    last ??= [...now].findLast((id) => !before.has(id));
    await page.goto(`./#/c/${last}`);
    await expect(replies).toContainText('The end.');
  };
}

test(`nothing shown as saved is lost in ${KILLS} kills, and the app always opens`, async ({
  playwright,
}, info) => {
  test.setTimeout((KILLS + 1) * 120_000);
  const [site, model] = await Promise.all([startSite(), startModelServer()]);
  const checks: Check[] = [];

  for (let round = 0; round <= KILLS; round++) {
    const context = await playwright.chromium.launchPersistentContext(info.outputPath('profile'), {
      baseURL: site.url,
      serviceWorkers: 'block',
    });
    const easel = new Easel(await context.newPage());
    await easel.page.goto('./#/');
    await easel.saved();
    if (round === 0) await easel.connect(model);
    for (const check of round < KILLS ? checks.slice(-1) : checks) await check(easel);
    if (round === KILLS) {
      await context.close();
      break;
    }
    checks.push(await (round % 2 ? startImport(easel, round) : startStream(easel, model, round)));
    await kill(context);
  }
  await Promise.all([site.stop(), model.close()]);
});
