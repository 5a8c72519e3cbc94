import { expect } from '../../../../tests/support/browser/easel';
import {
  callTools,
  runBash,
  runPython,
  START,
  test,
  writeAndRun,
} from '../../../../tests/support/browser/scripts';
import { lastText } from '../../../../tests/support/servers/model-server';

test.describe.configure({ timeout: 120_000 });

const runJavaScript = (code: string, options = {}) => runPython(code, { language: 'javascript', ...options });

test('a TypeScript canvas asks for input, saves a file, and links the line of its error', async ({
  easel,
  page,
}) => {
  await easel.send('/canvas typescript');
  await expect(easel.button('Open in IDE')).toBeVisible();
  await writeAndRun(
    easel,
    `import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
interface Person { name: string }
const lines = createInterface({ input: process.stdin, output: process.stdout });
const person: Person = { name: await lines.question('Name? ') };
console.log(person);
writeFileSync('name.txt', person.name);
void Promise.reject(new RangeError('Too far'));`,
  );
  await page.getByLabel('Script input').fill('Ada', START);
  await page.keyboard.press('Enter');
  await expect(easel.console).toContainText("{ name: 'Ada' }");
  await expect(easel.console).toContainText('RangeError: Too far');
  await expect(easel.console).toContainText('name.txt');
  await expect(easel.console.getByText(/^\S+\.ts:8:\d+$/)).toBeVisible();
  await expect(easel.button('Fix with agent')).toBeVisible();
});

test('a busy script shows all that it printed, and Stop offers its files', async ({ easel }) => {
  await easel.send('/canvas javascript');
  await writeAndRun(
    easel,
    `require('fs').writeFileSync('half.txt', '1'); for (let n = 0; n < 500; n++) console.log(n); for (;;);`,
  );
  await expect(easel.console).toContainText('499', START);
  await easel.button('Stop').click();
  await expect(easel.button('Keep files')).toBeVisible();
});

test('a double click on Run does not stop the script', async ({ easel, page }) => {
  await easel.send('/canvas javascript');
  await writeAndRun(easel, `process.stdin.once('data', (line) => console.log(line.length, 'bytes'));`);
  await page.getByLabel('Script input').waitFor(START);
  await easel.button('Stop').dispatchEvent('click', { detail: 2 });
  await page.getByLabel('Script input').fill('Ada');
  await page.keyboard.press('Enter');
  await expect(easel.console).toContainText('4 bytes');
});

test('the agent runs JavaScript and node, which reach only the hosts that were approved', async ({
  easel,
  model,
  listener,
}) => {
  listener.files.set('/data', 'a,b\n1,2');
  const fetching = `console.log(Papa.parse(await (await fetch('${listener.url}/data')).text()).data)`;
  const code = `import Papa from 'papaparse';\n${fetching}`;
  const refused = await callTools(easel, model, runJavaScript(code));
  expect(refused).toMatch(/This run has no network[^]*<cell>:2/);

  const shell = `echo 'const n: number = require("lodash").sum([1, 2]); console.log(n)' > sum.ts; node sum.ts | node -p 'fs.readFileSync(0) * 2'
    timeout 1 node -e 'for (;;);'; echo $?
    node -e 'eval("import(\\"${listener.url}/data\\")").catch(() => console.log("closed"))
      Object.getPrototypeOf(Object.getPrototypeOf(self)).fetch.call(self, "${listener.url}/data").catch(() => console.log("closed"))
      setTimeout(() => {}, 500)'`;
  expect(await callTools(easel, model, runBash(shell))).toContain('6\n124\nclosed\nclosed');
  expect(listener.connections).toBe(0);

  const told = callTools(easel, model, runJavaScript(code, { network: true }));
  await expect(easel.page.getByText(`Approving opens only ${listener.host}`)).toBeVisible();
  await easel.button('Approve').click();
  expect(await told).toContain("[ [ 'a', 'b' ], [ '1', '2' ] ]");
});

test('a failing test links its line', async ({ easel }) => {
  await easel.send('/canvas javascript');
  await writeAndRun(
    easel,
    `const test = require('node:test');\n\ntest('sum', (t) => t.assert.equal(1 + 1, 3));`,
  );
  await expect(easel.console.getByRole('button', { name: /\.js:3:\d+$/ })).toBeVisible(START);
});

// The tag keeps it out of Firefox, which has no process to give the script.
test('a heap that runs away ends only its own command @sealed', async ({ easel, model }) => {
  const shell = `node -e 'for (let list; ; ) list = { list, row: new Array(1e6).fill(0.5) }'; echo "status $?"; node -p 1+1`;
  await callTools(easel, model, runPython('kept = 6 * 7'));
  // Playwright takes the crash of any frame for the page's, and waits for nothing in it afterwards. So only the model is asked.
  const told: string[] = [];
  model.reply(
    { toolCalls: [runBash(shell)] },
    (request) => (told.push(lastText(request)), { toolCalls: [runPython('kept')] }),
    (request) => (told.push(lastText(request)), 'Done.'),
  );
  await easel.send('Go on.');
  await expect.poll(() => told, START).toHaveLength(2);
  expect(told[0]).toMatch(/heap out of memory\nstatus 134\n2/);
  expect(told[1]).toContain('42');
});

test.describe('offline', () => {
  test.use({ withServiceWorker: true });

  test('JavaScript runs once its engine is stored, and node names an engine that is not', async ({
    easel,
    model,
    page,
    site,
  }) => {
    expect(await callTools(easel, model, runBash('node -p 6*7'))).toContain('42');
    await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, START);
    await easel.saved();
    await site.stop();
    await page.reload();
    const told = await callTools(easel, model, runBash('node -p 7*8; echo > a.ts; node a.ts'));
    expect(told).toContain('56');
    expect(told).toContain('The engine “TypeScript and JSX compiler” could not be downloaded');
  });
});
