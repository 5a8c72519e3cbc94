/** What the same work costs in a workspace of 300 files and in one of 3,000, and whether one of 10,000 still answers. */
import type { Page } from '@playwright/test';
import { expect, test, type Easel } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { openFolder } from '../support/browser/repository';
import { zipOf } from '../support/samples/zip';
import { call, lastText, type ModelServer } from '../support/servers/model-server';
import { measure, median, record, settle, traced } from './measure';

const [SMALL, LARGE, LARGEST] = [300, 3000, 10_000];
const ROUNDS = process.env.TRACE ? 1 : 3;
const LONGEST_TASK_MS = 100;
const TYPED = 'total = total + 1';

/** The most that a job may cost at 3,000 files, against 300. A job without a limit is only reported. */
const LIMITS: Record<string, number | undefined> = {
  'Opening the drawer': 2,
  'Running echo 1': 2,
  Typing: 2,
  'An edit by the agent': 2,
  'A branch, until it can be used': 2,
  'A branch, until it is stored': undefined,
  Uploading: 12,
  'Extracting a zip': 12,
  'Saving a script’s files': 12,
  Searching: 12,
  'Going to a file': undefined,
  Reloading: undefined,
};

interface Cost {
  ms: number;
  mainThreadMs?: number;
  longestTaskMs: number;
}

const sourceOf = (at: number) =>
  `def step_${at}(total):\n${`    total += ${at}\n`.repeat(40)}    return total\n`;
/** Half of the files lie in one folder, and the rest in packages of 25. */
const pathOf = (at: number) => (at % 2 ? `pkg_${Math.floor(at / 50)}/part_${at}.py` : `flat/part_${at}.py`);
const range = (count: number) => Array.from({ length: count }, (_, at) => at);

/** Gives the milliseconds from a click on the last match of `target` until a frame is painted with all of `wanted`. */
function timeClick(page: Page, target: string, wanted: string[]) {
  return page.evaluate(
    async ({ target, wanted }) => {
      const start = performance.now();
      [...document.querySelectorAll<HTMLElement>(target)].at(-1)!.click();
      do await new Promise(requestAnimationFrame);
      while (!wanted.every((selector) => document.querySelector(selector)));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    { target, wanted },
  );
}

class Bench {
  readonly costs = new Map<string, Cost[]>();
  readonly page: Page;
  readonly files: ReturnType<typeof filesDrawer>;
  #turns = 0;

  constructor(
    readonly easel: Easel,
    readonly model: ModelServer,
    readonly count: number,
  ) {
    this.page = easel.page;
    this.files = filesDrawer(easel.page);
  }

  /** `work` may give its own time, which then stands for the time that it took. */
  async time(job: string, work: () => Promise<unknown>) {
    let own: unknown;
    const { wallMs, ...rest } = await measure(this.page, async () => (own = await work()));
    this.#add(job, { ms: typeof own === 'number' ? own : wallMs, ...rest });
  }

  #add(job: string, cost: Cost) {
    this.costs.set(job, [...(this.costs.get(job) ?? []), cost]);
  }

  /** Playwright's own locators search the whole page at every try, which would be measured too. */
  async shows(selector: string, text: string) {
    await this.page.waitForFunction(
      ([selector, text]) =>
        [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)),
      [selector, text],
      { polling: 10, timeout: 60_000 },
    );
  }

  saved = () => this.shows('[role=status]', 'Saved');

  async begin() {
    await this.page.goto('./#/');
    await expect(this.easel.messages).toHaveCount(0);
    await expect(this.files.drawer).toBeHidden();
    await expect(this.easel.composer).toBeVisible();
  }

  /** Has the agent call a tool, and gives what the tool answered. */
  async turn(job: string | undefined, name: string, input: object) {
    const end = `End of turn ${++this.#turns}.`;
    let told = '';
    this.model.reply(call(name, input), (request) => ((told = lastText(request)), end));
    await this.easel.composer.fill('Go on.');
    const work = async () => {
      await this.page.keyboard.press('Enter');
      await this.shows('[aria-busy=false] article', end);
      await this.saved();
    };
    await (job ? this.time(job, work) : work());
    return told;
  }

  async upload() {
    await this.begin();
    await this.files.open();
    const choosing = this.page.waitForEvent('filechooser');
    await this.files.button('Upload').click();
    // The files are made first, because the browser's own listing of thousands is a long task that no page can avoid.
    const choose = await (await choosing).element().evaluateHandle(
      (input: HTMLInputElement, texts) => {
        const chosen = new DataTransfer();
        texts.forEach((text, at) => chosen.items.add(new File([text], `part_${at}.py`)));
        input.files = chosen.files;
        return () => void setTimeout(() => input.dispatchEvent(new Event('change')));
      },
      range(this.count).map((at) => `# Uploaded of ${this.count}\n${sourceOf(at)}`),
    );
    await settle(this.page);
    await this.time('Uploading', async () => {
      await choose.evaluate((start) => start());
      await this.shows('dialog', `${this.count.toLocaleString('en')} files`);
      await this.saved();
    });
    await settle(this.page);
  }

  async writeByScript() {
    await this.begin();
    await this.turn(undefined, 'run_code', { language: 'javascript', code: 'console.log(1)' });
    const code = `for (let at = 0; at < ${this.count}; at++) require('fs').writeFileSync(at + '.txt', '${this.count} ' + at);`;
    await this.files.open();
    await this.time('Saving a script’s files', async () => {
      const told = await this.turn(undefined, 'run_code', { language: 'javascript', code });
      // So many files are saved only once the user agrees.
      if (told.includes('Keep files')) await this.easel.button('Keep files').click();
      await this.shows('dialog', `${this.count.toLocaleString('en')} files`);
      await this.saved();
    });
    await settle(this.page);
  }

  #zip(name: string) {
    return zipOf(
      Object.fromEntries(
        range(this.count).map((at) => [pathOf(at), `# ${name} of ${this.count}\n${sourceOf(at)}`]),
      ),
    );
  }

  async extract() {
    await this.begin();
    await this.files.open();
    await this.files.upload({ 'app.zip': await this.#zip('Extracted') });
    await this.files.view('app.zip');
    await this.easel.button('Extract').focus();
    await this.time('Extracting a zip', async () => {
      await this.page.keyboard.press('Enter');
      await this.shows('body', 'Extracted ');
      await this.saved();
    });
    await settle(this.page);
  }

  /** Works in a checkout, where the tree and the header also follow the changes. */
  async work(rounds: number) {
    const { page, easel, files } = this;
    const path = pathOf(100);
    await openFolder(page, await this.#zip('Opened'));
    await expect(files.drawer).toBeVisible();
    await this.saved();
    await settle(page);
    await page.keyboard.press('ControlOrMeta+p');
    await this.time('Going to a file', async () => {
      await page.keyboard.type('flat/part_100.py');
      await page.keyboard.press('Enter');
      await this.shows('.cm-content', 'step_100(');
    });
    await this.turn(undefined, 'read_file', { path });
    await this.turn(undefined, 'run_code', { language: 'bash', code: 'echo 0' });
    await settle(page);

    for (const round of range(rounds)) {
      await files.close();
      await easel.button('Files').evaluate((button) => (button.id = 'files-button'));
      await this.time('Opening the drawer', () =>
        timeClick(page, '#files-button', ['[data-file][aria-current]']),
      );
      expect(await this.turn('Running echo 1', 'run_code', { language: 'bash', code: 'echo 1' })).toContain(
        '1',
      );
      const edits = [
        { old_text: `step_100${'_'.repeat(round)}(`, new_text: `step_100${'_'.repeat(round + 1)}(` },
      ];
      await this.turn('An edit by the agent', 'edit_file', { path, edits });
      await expect(easel.editor).toContainText(edits[0].new_text);
      expect(await this.turn('Searching', 'search_files', { query: `step_${this.count - 2}(` })).toContain(
        pathOf(this.count - 2),
      );
    }

    await easel.editor.press('ControlOrMeta+End');
    const row = '[data-file][aria-current]';
    const before = await page.locator(row).textContent();
    // It ends when the pause in typing has made a revision, which changes the size in the drawer.
    await this.time('Typing', async () => {
      await page.keyboard.type(TYPED.repeat(4));
      await page.waitForFunction(
        ([row, before]) => document.querySelector(row!)?.textContent !== before,
        [row, before],
        { polling: 20 },
      );
      await this.saved();
    });
    await files.close();
    for (let round = 0; round < rounds; round++) await this.#branch();
    await this.#reload();
  }

  /** A branch can be used once its transcript, its composer and its open file are on screen. */
  async #branch() {
    const { page, easel } = this;
    await settle(page);
    await page.evaluate(() => {
      for (const old of document.querySelectorAll('article, textarea, .cm-content'))
        old.setAttribute('data-old', '');
    });
    const wanted = ['article', 'textarea', '.cm-content'].map((selector) => `${selector}:not([data-old])`);
    let ms = 0;
    await this.time('A branch, until it is stored', async () => {
      ms = await timeClick(page, 'article[data-role=assistant] [aria-label="Branch from here"]', wanted);
      await this.saved();
    });
    this.#add('A branch, until it can be used', {
      ms,
      longestTaskMs: this.costs.get('A branch, until it is stored')!.at(-1)!.longestTaskMs,
    });
    await expect(easel.editor).toContainText('step_100_');
  }

  async #reload() {
    const { page, files } = this;
    const cost = await traced(page, async () => {
      await page.reload({ waitUntil: 'commit' });
      return page.evaluate(async () => {
        const tasks = new PerformanceObserver((list) =>
          durations.push(...list.getEntries().map(({ duration }) => duration)),
        );
        const durations = [0];
        tasks.observe({ type: 'longtask', buffered: true });
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector('.cm-content'));
        await new Promise((resolve) => setTimeout(resolve));
        return { ms: performance.now(), longestTaskMs: Math.max(...durations) };
      });
    });
    this.#add('Reloading', cost);
    await files.open();
    await this.shows('dialog', `${this.count.toLocaleString('en')} files`);
  }

  costOf(job: string) {
    const costs = this.costs.get(job) ?? [];
    return {
      ms: median(costs.map(({ ms }) => ms)),
      mainThreadMs: median(costs.map(({ mainThreadMs }) => mainThreadMs ?? NaN)),
      longestTaskMs: Math.max(...costs.map(({ longestTaskMs }) => longestTaskMs)),
    };
  }
}

// The sidebar, which has the status, needs room beside the other three panes.
test.use({ viewport: { width: 1920, height: 1000 } });

const withTime = (job: string, small: number, large: number) =>
  `${job}: ${Math.round(small)} ms at 300 files, ${Math.round(large)} ms at 3,000`;

test('A workspace of 3,000 files against one of 300', async ({ easel, model }) => {
  // The first one only loads and warms the code, which would otherwise be charged to the small workspace.
  const [warming, small, large] = [120, SMALL, LARGE].map((count) => new Bench(easel, model, count));
  for (const bench of [warming, small, large]) {
    await bench.upload();
    await bench.writeByScript();
    await bench.extract();
  }
  for (const bench of [small, large]) {
    await bench.work(ROUNDS);
  }
  for (const [job, atMost] of Object.entries(LIMITS)) {
    const [few, many] = [small.costOf(job), large.costOf(job)];
    // Typing takes as long as the typist does, so only its processor time says anything.
    if (job !== 'Typing') record(withTime(job, few.ms, many.ms), many.ms / few.ms, '×', { atMost });
    const [before, after] = [few.mainThreadMs, many.mainThreadMs];
    if (after) record(withTime(`${job}, main thread`, before, after), after / before, '×', { atMost });
    const longest = `${job}, longest task at 3,000 (${Math.round(few.longestTaskMs)} ms at 300)`;
    record(longest, many.longestTaskMs, 'ms', { atMost: LONGEST_TASK_MS });
  }
});

test('A workspace of 10,000 files', async ({ easel, model }) => {
  const bench = new Bench(easel, model, LARGEST);
  await bench.work(1);
  for (const job of bench.costs.keys()) {
    const { ms, mainThreadMs, longestTaskMs } = bench.costOf(job);
    record(
      `${job} (longest task ${Math.round(longestTaskMs)} ms)`,
      job === 'Typing' ? mainThreadMs : ms,
      'ms',
    );
  }
});
