/** What a run costs in a workspace of 300 files and in one of 3,000, in each language. */
import { expect, test } from '../../support/browser/easel';
import { openFolder } from '../../support/browser/repository';
import { zipOf } from '../../support/samples/zip';
import { call, lastText } from '../../support/servers/model-server';
import { measure, median, record, settle } from '../measure';

const ROUNDS = 3;

/** `atMost` is the most that a job may cost at 3,000 files, against 300. */
const JOBS = [
  { name: 'echo 1', language: 'bash', code: 'echo 1', atMost: 2 },
  { name: 'console.log(1)', language: 'javascript', code: 'console.log(1)', atMost: 2 },
  { name: 'print(1)', language: 'python', code: 'print(1)', atMost: 2 },
  { name: 'grep -r', language: 'bash', code: 'grep -r step_1_ . | wc -l', atMost: 12 },
  {
    name: 'Reading every file in Python',
    language: 'python',
    code: 'import glob\nsum("step_1_" in open(path).read() for path in glob.glob("*/*.py"))',
    atMost: 12,
  },
];

test('Runs at 3,000 files against 300', async ({ easel, model, page }) => {
  let turns = 0;
  async function run(language: string, code: string) {
    const end = `End of turn ${++turns}.`;
    let told = '';
    model.reply(call('run_code', { language, code }), (request) => ((told = lastText(request)), end));
    await easel.composer.fill('Go on.');
    const cost = await measure(page, async () => {
      await page.keyboard.press('Enter');
      await page.waitForFunction(
        (end) =>
          document.querySelector('[aria-label=Transcript][aria-busy=false]')?.textContent.includes(end),
        end,
        { polling: 10, timeout: 40_000 },
      );
    });
    expect(told).toMatch(/^Exited with status 0.\n(.*\n)?1$/);
    return cost;
  }

  async function costsAt(count: number) {
    const files = Array.from({ length: count }, (_, at) => [
      `pkg_${Math.floor(at / 25)}/part_${at}.py`,
      `def step_${at}_of_${count}(total):\n${`    total += ${at}\n`.repeat(40)}`,
    ]);
    await openFolder(page, await zipOf(Object.fromEntries(files)));
    await settle(page);
    const costs = [];
    for (const { language, code } of JOBS) {
      const runs = [];
      for (let round = 0; round <= ROUNDS; round++) runs.push(await run(language, code));
      costs.push({
        first: runs[0].wallMs,
        later: median(runs.slice(1).map(({ wallMs }) => wallMs)),
        longestTaskMs: Math.max(...runs.map(({ longestTaskMs }) => longestTaskMs)),
      });
    }
    return costs;
  }

  await page.goto('./#/');
  // These load the code, which would otherwise be charged to the small workspace.
  for (const { language, code } of JOBS.slice(0, 2)) await run(language, code);
  const [small, large] = [await costsAt(300), await costsAt(3000)];
  for (const [at, { name, atMost }] of JOBS.entries()) {
    for (const which of ['first', 'later'] as const) {
      const [few, many] = [small[at][which], large[at][which]];
      const times = `${Math.round(few)} ms at 300 files, ${Math.round(many)} ms at 3,000`;
      record(`${name}, ${which}: ${times}`, many / few, '×', { atMost });
    }
    record(`${name}, longest task at 3,000`, large[at].longestTaskMs, 'ms', { atMost: 100 });
  }
});
