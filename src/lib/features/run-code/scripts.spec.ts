import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { expect } from '../../../../tests/support/browser/easel';
import {
  callTools,
  openCanvas,
  publishWheels,
  runBash,
  runPython,
  setPackageAddress,
  START,
  test,
  writeAndRun,
} from '../../../../tests/support/browser/scripts';
import { lastText } from '../../../../tests/support/servers/model-server';

// These start Python up to three times each.
test.describe.configure({ timeout: 180_000 });

test('a Python script talks to two tabs, leaves files, and links its error', async ({
  easel,
  model,
  page,
}) => {
  await easel.button('New canvas').click();
  await writeAndRun(
    easel,
    String.raw`import asyncio, getpass, sys
asyncio.run(asyncio.sleep(0))
print("10%", end="\r"); print("\x1b[32mready\x1b[0m")
name = input("Name: ")
open("name.txt", "w").write(name); print(len(getpass.getpass()), "letters")
print(repr(input()), sys.stdin.readlines())
1 / 0`,
  );
  await expect(easel.console).toHaveText('ready Name:', START);
  await expect(easel.console.getByText('ready')).toHaveAttribute('style', /color/);
  await expect(page.getByRole('textbox', { name: 'Script input' })).toBeFocused();
  await page.keyboard.type('Zoë\n');
  await expect(page.getByRole('textbox', { name: 'Script input' })).toHaveCSS(
    '-webkit-text-security',
    'disc',
  );
  await page.keyboard.type('sesame\n\n');
  await expect(easel.console).toContainText('Password: 6 letters');

  const other = await easel.newTab();
  await expect(other.console).toContainText('Name: Zoë');
  await other.page.getByRole('textbox', { name: 'Script input' }).pressSequentially('last\n');
  await other.button('End input').click();
  await expect(other.console).toContainText('Exit status 1');
  await other.page.close();

  await expect(easel.console).toContainText(String.raw`'' ['last\n']`);
  await expect(easel.console.locator('[data-stream="stderr"]')).toContainText('ZeroDivisionError');
  await expect(page.getByRole('list', { name: 'Changed files' })).toHaveText('Created name.txt');
  await easel.button('File "untitled.py", line 7').click();
  await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toBe('1 / 0');
  model.reply('Mended.');
  await easel.button('Fix with agent').click();
  await expect(easel.replies).toContainText('Mended.');
  expect(JSON.stringify(model.requests[0].messages)).toContain('ZeroDivisionError');

  await test.step('the next run starts clean, and Stop ends a flood and a silent loop', async () => {
    await writeAndRun(
      easel,
      'import sys\nfor n in range(50_000): print(n, file=[sys.stdout, sys.stderr][n % 2])\nprint(open("name.txt").read(), "name" in globals())\nwhile True: pass',
    );
    await expect(easel.console).toContainText('Zoë False', START);
    await expect(easel.console).toContainText('Earlier output is not shown.');
    await easel.button('Stop').click();
    await expect(easel.console).toContainText('Stopped.');
  });

  await test.step('a run ends with the tab that started it', async () => {
    const starter = await easel.newTab();
    await starter.button('Run').click();
    await expect(easel.button('Stop')).toBeVisible();
    await starter.page.close();
    await expect(easel.console).toContainText('The tab that ran this script was closed.');
  });
});

test('a script reaches no stored data, and no server until it is allowed', async ({
  easel,
  model,
  page,
  listener,
}) => {
  listener.files.set('/data', 'from the server').set('/private', 'hidden');
  await page.evaluate(() => localStorage.setItem('key', 'dummy-key'));
  const overheard = await page.evaluateHandle(() => {
    const messages: unknown[] = [];
    new BroadcastChannel('probe').onmessage = ({ data }) => messages.push(data);
    return messages;
  });
  const probes = [
    'indexedDB.open("easel")',
    'localStorage.getItem("key")',
    'caches.keys()',
    'navigator.storage.getDirectory()',
    'navigator.locks.query()',
    'parent.document',
    `WorkerGlobalScope.prototype.fetch.call(self, "${listener.url}/data")`,
    `import("${listener.url}/data")`,
    `{ const request = new XMLHttpRequest(); request.open("GET", "${listener.url}/data", false); request.send() }`,
    `new Promise((open, fail) => Object.assign(new WebSocket("${listener.url.replace('http', 'ws')}"), { onopen: open, onerror: fail }))`,
  ];
  const script = `from pyodide.code import run_js
from urllib.request import urlopen
run_js('try { new BroadcastChannel("probe").postMessage("hello") } catch {}')
attempt = run_js("code => (async () => eval(code))().then(() => 'reached', () => 'denied')")
print("Probes:", {await attempt(probe) for probe in ${JSON.stringify(probes)}})
while True:
    try: print(urlopen("${listener.url}/" + input()).read())
    except OSError as error: print(error)`;
  await callTools(easel, model, openCanvas('probe.py', script));
  const input = page.getByRole('textbox', { name: 'Script input' });
  const network = page.getByRole('switch', { name: 'Network' });

  await network.click();
  await easel.button('Run').click();
  await expect(easel.console).toContainText("Probes: {'denied'}", START);
  await input.pressSequentially('data\n');
  await expect(easel.console).toContainText('The network switch for scripts is off.');

  await network.click();
  await input.pressSequentially('data\n');
  await expect(page.getByText('Let this script use the network?')).toBeVisible();
  expect(listener.connections).toBe(0);
  expect(await overheard.jsonValue()).toEqual([]);

  await easel.button('Allow').click();
  await expect(easel.console).toContainText('from the server');
  await input.pressSequentially('private\n');
  await expect(easel.console).toContainText('does not allow requests from web pages (CORS)');
  expect(listener.heard).toEqual(['/data from null', '/private from null']);
});

test("the agent's Python keeps variables, loads checked packages and survives abuse", async ({
  easel,
  model,
  context,
  page,
  listener,
}) => {
  await publishWheels(context, listener, {
    outer: { code: 'from inner import value', depends: ['inner'] },
    inner: { code: 'value = 41' },
    pytest: { code: 'import sys, test_sum\nsys.exit(int(sys.argv[1]))' },
    needed: { code: 'print("loaded")' },
    packaging: { code: '' },
    altered: { code: '' },
    unhosted: { code: '' },
  });
  listener.files.set('/altered-1-py3-none-any.whl', 'something else').delete('/unhosted-1-py3-none-any.whl');
  await setPackageAddress(easel, listener.url);
  const run = (code: string, options = {}) => callTools(easel, model, runPython(code, options));

  expect(await run('import outer\ntotal = outer.value + int(input())', { stdin: '1\n' })).toContain(
    'status 0',
  );
  expect(await run('total')).toBe('Exited with status 0.\n42');
  const refused = await run('import altered, unhosted');
  expect(refused).toContain('fails its hash check');
  expect(refused).toContain('The package unhosted is unavailable');
  expect(await run(`import urllib.request as web\nweb.urlopen("${listener.url}")`)).toContain(
    'network: true',
  );

  await test.step('a call with the network keeps variables and packages, and wakes nothing that was left running', async () => {
    listener.files.set('/data', 'from the server');
    await run(`import asyncio, js
from pyodide.code import run_js
async def poll():
    while True:
        try: await js.fetch("${listener.url}/task")
        except BaseException: pass
task = asyncio.create_task(poll())
run_js('''const retry = () => fetch("${listener.url}/retry").catch(retry); retry()
setInterval(() => fetch("${listener.url}/timer").catch(() => {}))''')
await asyncio.sleep(0.01)`);
    const online = run(
      `await asyncio.sleep(0.05)\nkept = web.urlopen("${listener.url}/data")\nouter.value, total`,
      { network: true },
    );
    await expect(page.getByRole('region', { name: 'Approval' })).toContainText('earlier calls loaded');
    await easel.button('Approve').click();
    expect(await online).toBe('Exited with status 0.\n(41, 42)');
    expect(await run('print(kept.read())\nweb.urlopen(kept.url)')).toMatch(/from the server.*was blocked/s);
    expect(listener.heard.filter((line) => !line.includes('.whl'))).toEqual(['/data from null']);
  });

  await test.step('pytest loads its package, and those of the tests that come out of archives', async () => {
    const script = `cd /tmp; echo 'import needed' > test_sum.py
      tar czf a.tgz test_sum.py; zip -q a.zip a.tgz; rm test_sum.py; unzip -p a.zip | tar xz; pytest 5`;
    expect(await callTools(easel, model, runBash(script))).toBe('Exited with status 5.\nloaded');
  });

  expect(await run('def f(): f()\nf()')).toContain('RecursionError');
  const tooMuch = await run(`try: open("/tmp/large", "wb").truncate(1_500_000_000)
except OSError as error: print(error)
bytes(1_200_000_000), bytes(1_200_000_000)`);
  expect(tooMuch).toMatch(/variables are gone.*No space left on device.*MemoryError.*its memory limit/s);

  await test.step('figures are shown and saved, with no second copy of one that the code saved', async () => {
    const pyplot = readFileSync('tests/fixtures/python/pyplot.py', 'utf8');
    const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });
    const code =
      'import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.show()\nplt.plot([3]); plt.savefig("own.png")';
    await callTools(
      easel,
      model,
      write('matplotlib/__init__.py', ''),
      write('matplotlib/pyplot.py', pyplot),
      runPython(code),
    );
    expect(await run('import glob\nsorted(glob.glob("**/*.png", recursive=True))')).toContain(
      "['images/figure-1.png', 'own.png']",
    );
    await expect(page.getByRole('img', { name: /^Figure/ })).toHaveCount(2);
  });

  await test.step('output shows live, and Stop loses the variables', async () => {
    model.reply({ toolCalls: [runPython('print("working")\nwhile True: pass')] });
    await easel.send('Loop.');
    await expect(page.getByRole('log', { name: 'Live output' })).toHaveText('working');
    await easel.button('Stop').click();
    await easel.idle();
    listener.files.clear();
    const told = await run('import outer\nprint(outer.value, "total" in globals())');
    expect(told).toContain('variables from earlier calls are gone');
    expect(told).toContain('41 False');
  });

  await test.step('another conversation shares nothing', async () => {
    await run('open("/tmp/note", "w").write("x"); open("note", "w").write("x")');
    await page.goto('./#/');
    await expect(easel.messages).toHaveCount(0);
    expect(await run('import os\nos.listdir("/tmp"), os.listdir(), "outer" in globals()')).toContain(
      '([], [], False)',
    );
  });
});

test('risky code waits for approval, which a reload never replays', async ({
  easel,
  model,
  page,
  listener,
  otherListener: other,
}) => {
  listener.files.set('/data', `${other.url}/more`);
  other.files.set('/more', 'from the server');
  const card = page.getByRole('region', { name: 'Approval' });
  const fetchData = runBash(`curl -s "$(curl -s ${listener.url}/data)"`, { network: true });

  const denied = callTools(easel, model, runBash(`echo ${'hi '.repeat(99)}\nrm -rf /`));
  await expect(card).toContainText('The safety scanner flagged line 2');
  const hidden = await card.locator('pre').evaluate((code) => code.scrollWidth - code.clientWidth);
  expect(hidden).toBe(0);
  await card.getByRole('textbox').fill('Too bold');
  await easel.button('Deny').click();
  expect(await denied).toContain('Too bold');

  model.reply({ toolCalls: [fetchData] });
  await easel.send('Fetch it.');
  await expect(card).toContainText('It asks for network access.');
  await easel.saved();
  await page.reload();
  await expect(easel.button('Continue')).toBeVisible();
  await expect(card).toBeHidden();
  expect(listener.connections).toBe(0);

  const approved = callTools(easel, model, fetchData);
  await easel.button('Approve').click();
  await expect(card).toContainText(`It wants to reach ${other.host}`);
  expect(other.connections).toBe(0);
  await easel.button('Approve').click();
  expect(await approved).toContain('from the server');

  await easel.menu('Chat Settings');
  await page.getByRole('radio', { name: 'Ask always' }).check();
  await page.keyboard.press('Escape');
  model.reply({ toolCalls: [runBash('echo plain')] }, (request) => `Got ${lastText(request)}`);
  await easel.send('Echo.');
  await easel.button('Approve').click();
  await expect(easel.replies.last()).toContainText('Got Exited with status 0');
});

test('the Bash cases give what GNU Bash gives', async ({ easel, model }) => {
  const expected = JSON.parse(readFileSync('tests/fixtures/bash/expected.json', 'utf8'));
  const names = [...Object.keys(expected).sort().slice(0, 25), 'jq-options.sh', 'pipes-stream.sh'];
  // Each case runs in a shell and a folder of its own, with its error stream set aside.
  const steps = names.map((name) => {
    const unpack = `echo ${readFileSync(`tests/fixtures/bash/${name}`, 'base64')} | base64 -d > ${name}`;
    return `mkdir /tmp/${name}; cd /tmp/${name}; ${unpack}; bash ${name} 2>/dev/null; echo "[${name}: $?]"`;
  });
  const told = await callTools(easel, model, runBash(steps.join('\n')));
  const outputs = names.map((name) => `${expected[name].stdout}[${name}: ${expected[name].exitCode}]`);
  expect(told).toBe(stripVTControlCharacters(['Exited with status 0.', ...outputs].join('\n')));
});

test.describe('offline, under a sub-path', () => {
  test.use({ withServiceWorker: true, basePath: '/tools/easel/' });

  test('Bash is scanned, reads input and calls jq and Python', async ({ easel, model, page, site }) => {
    const script =
      'rm -rf ./*\nread -p "Number: " n\necho "[$n]" | jq first | BY=2 python3 -c "import os; print(int(input()) * int(os.getenv(\'BY\'))); any(map(print, iter(int, 1)))" | head -n 1';
    await callTools(easel, model, openCanvas('double.sh', script));
    await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, START);
    await easel.saved();
    await site.stop();
    await page.reload();

    await easel.button('Run').click();
    await expect(page.getByRole('alert')).toContainText('Script blocked by the safety scanner.');
    await expect(page.getByRole('alert')).toContainText('Line 1: It deletes the whole workspace.');
    await writeAndRun(easel, `mkdir /tmp/empty; cd /tmp/empty; ${script}`);
    await easel.button('Run anyway').click();
    await expect(easel.console).toContainText('Number:');
    await page.getByRole('textbox', { name: 'Script input' }).pressSequentially('21\n');
    await expect(easel.console).toContainText(/42\s+Exit status 0/, START);
  });
});
