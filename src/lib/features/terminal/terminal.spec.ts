import type { Page } from '@playwright/test';
import { cutOffControls, violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect } from '../../../../tests/support/browser/easel';
import { callTools, openCanvas, runBash, START, test } from '../../../../tests/support/browser/scripts';

function terminalIn(page: Page) {
  const pane = page.getByRole('region', { name: 'Terminal' });
  const field = pane.getByRole('textbox', { name: 'Terminal input' });
  const log = pane.getByRole('log', { name: 'Terminal' });
  const last = log.locator('[data-command]').last();
  const button = (name: string) => pane.getByRole('button', { name, exact: true });
  async function type(text: string) {
    await field.fill(text);
    await field.press('Enter');
  }
  /** Types a command and waits until it has printed this and ended. */
  async function run(text: string, output: string | RegExp) {
    await type(text);
    await expect(last.locator('p').first()).toContainText(text, START);
    await expect(last.locator('pre')).toHaveText(output, START);
    await expect(button('Stop')).toBeHidden(START);
  }
  return { pane, field, log, last, button, type, run };
}

const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });

test('commands share a shell, see the agent’s edits and save their own', async ({
  easel,
  model,
  page,
  listener,
}) => {
  test.setTimeout(120_000);
  const { pane, field, log, last, button, type, run } = terminalIn(page);
  await page.keyboard.press('Control+`');
  await expect(field).toBeFocused();
  await run('mkdir src; cd src; secret=unexported; export SHARED=exported', '');
  await expect(field).toHaveAccessibleDescription(/^~\/src \$/);
  await run('echo "N = 1" > n.py; echo $secret; false', 'unexported');
  await expect(last).toContainText('Exit status 1 Created src/n.py');

  await test.step('Python reads input, and starts anew for each command', async () => {
    await type(`python3 -c 'import n, math; math.pi = 3; print(n.N + int(input("Add: ")))'`);
    await expect(button('End input')).toBeVisible(START);
    await type('40');
    await expect(last.locator('pre')).toHaveText('Add: 40 41');
    const told = await callTools(
      easel,
      model,
      write('src/n.py', 'N = 2\n'),
      runBash('echo "[$secret$SHARED]"'),
    );
    expect(told).toContain('[]');
    expect(JSON.stringify(model.requests[0])).toContain('src/n.py');
    expect(JSON.stringify(model.requests)).not.toMatch(/unexported/);
    await run(`python3 -c 'import n, math; print(n.N, math.pi > 3)'`, '2 True');
  });

  await test.step('a line of COLUMNS characters just fits', async () => {
    const height = async () => (await last.locator('pre').boundingBox())?.height;
    await run('printf "%0${COLUMNS}d" 0', /^0+$/);
    expect(await height()).toBe(20);
    await run(`python3 -c 'import shutil; print("1" * (shutil.get_terminal_size().columns + 3))'`, /^1+\n$/);
    expect(await height()).toBe(40);
  });

  await test.step('Ctrl+C ends a busy loop, keeps the state and offers the files', async () => {
    await run('echo kept > /tmp/t', '');
    await type('cd ..; late=1; echo half > half.txt; echo busy; while :; do :; done');
    await expect(last.locator('pre')).toHaveText('busy');
    await field.press('Control+c');
    await expect(last).toContainText('Stopped.');
    await run('echo $? $late $secret $PWD $(cat /tmp/t); ls', '130 1 unexported /workspace kept src');
    await button('Keep files').click();
    await expect(button('Keep files')).toBeHidden();
    await run('cat half.txt', 'half');
  });

  await test.step('lines that are typed ahead go to whoever reads next', async () => {
    for (const line of ['sleep 0.3; read a', 'answer', 'for i in 1 2; do']) await type(line);
    await expect(field).toHaveAccessibleDescription(/^>/);
    await type('echo $i$a\ndone');
    await expect(last.locator('pre')).toHaveText('1answer 2answer');
    await type('read -rsp "PIN: " pin; echo ${#pin}');
    await expect(field).toHaveCSS('-webkit-text-security', 'disc');
    await type('1234');
    await expect(last.locator('pre')).toHaveText('PIN: 4');
    await button('Stop').waitFor({ state: 'hidden' });
    await type('read -s pin');
    await expect(button('End input')).toBeVisible();
    await expect(field).toHaveCSS('-webkit-text-security', 'disc');
    await field.fill('half a password');
    await button('Stop').click();
    await expect(last).toContainText('Stopped.');
    await button('Stop').waitFor({ state: 'hidden' });
    await expect(field).toHaveValue('');
    for (const line of ['sort', 'b\na']) await type(line);
    await field.press('Control+d');
    await expect(last.locator('pre')).toHaveText('b a a b');
  });

  await test.step('output is text, and the screen can be cleared', async () => {
    await run(String.raw`printf '\e]0;title\a\e[31m<b>red</b>\e[0m\e[K'`, '<b>red</b>');
    await expect(last.getByText('<b>red</b>', { exact: true })).toHaveAttribute('style', /color/);
    expect(await violationsOn(page)).toEqual([]);
    await type('clear; echo after');
    await expect(log).toHaveText('after');
    await run('seq 100000', /\n100000\s*$/);
    await expect(log).not.toContainText('after');
    await field.press('Control+l');
    await expect(last).toBeHidden();
  });

  await test.step('Tab completes, and the keyboard can leave', async () => {
    await run('touch "src/a b.txt" src/another', '');
    await field.fill('cat s');
    for (const text of ['cat src/', 'cat src/', 'cat src/a\\ b.txt ', 'cat src/another ']) {
      await field.press('Tab');
      await expect(field).toHaveValue(text);
    }
    await field.press('Escape');
    await field.press('Tab');
    await expect(field).not.toBeFocused();
  });

  await test.step('exit starts afresh, and the history outlasts a reload', async () => {
    // The question about the host holds the command up while the next line is typed ahead.
    await type(`set -e; curl -s ${listener.url}`);
    await expect(button('Deny')).toBeVisible(START);
    await type('touch misplaced');
    await button('Deny').click();
    await expect(last).toContainText('a new one has started');
    await run('secret=1; alias exit=true; ls', 'half.txt src');
    await type('exit');
    await expect(last).toContainText('a new one has started');
    await run('echo "[$secret]"; ls /tmp', '[]');
    await easel.saved();
    await page.reload();
    await easel.menu('Terminal');
    await expect(field).toBeFocused();
    await run('history 3 | cut -c8-', 'exit echo "[$secret]"; ls /tmp history 3 | cut -c8-');
    await field.fill('draft');
    for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp']) await field.press(key);
    await expect(field).toHaveValue('exit');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown']) await field.press(key);
    await expect(field).toHaveValue('draft');
    await field.press('Control+`');
    await expect(pane).toBeHidden();
  });
});

test('each command asks about a host, unless it is trusted', async ({ easel, model, page, listener }) => {
  const { pane, last, button, type, run } = terminalIn(page);
  listener.files.set('/a', 'hello');
  await callTools(easel, model, openCanvas('a.sh', 'echo 1'));
  await easel.button('Terminal').click();
  await expect(easel.editor).toBeVisible();
  const curl = `curl -s ${listener.url}/a`;
  await type(curl);
  await expect(pane).toContainText(`wants to reach ${listener.host}`, START);
  await button('Deny').click();
  await expect(last).toContainText('Exit status');
  expect(listener.connections).toBe(0);
  for (const answer of ['Allow', 'Trust until exit']) {
    await type(`${curl} # ${answer}`);
    await button(answer).click();
    await expect(last.locator('pre')).toHaveText('hello');
  }
  await run(curl, 'hello');
  await type('exit');
  await type(curl);
  await expect(button('Deny')).toBeVisible(START);
  expect(listener.heard).toHaveLength(3);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('buttons stand in for the missing keys', async ({ easel, page }) => {
    const { pane, field, last, button, type, run } = terminalIn(page);
    await easel.menu('Terminal');
    await run('echo text > notes.txt', '');
    await field.fill('cat no');
    await button('Complete').tap();
    await expect(field).toHaveValue('cat notes.txt ');
    await expect(field).toBeFocused();
    await button('Earlier command').tap();
    await expect(field).toHaveValue('echo text > notes.txt');
    await type('read x');
    await expect(button('End input')).toBeVisible();
    expect([...(await violationsOn(page)), ...(await cutOffControls(page))]).toEqual([]);
    await button('Stop').tap();
    await expect(last).toContainText('Stopped.');
    await button('notes.txt').tap();
    await expect(pane).toBeHidden();
    await expect(easel.editor).toHaveText('text');
  });
});

test('a command goes on while its conversation is not shown, and ends with it', async ({ easel, page }) => {
  const here = terminalIn(page);
  await easel.menu('Terminal');
  await here.type('x=mine; read y; echo $x $y > late.txt');
  await expect(here.button('End input')).toBeVisible(START);
  await page.getByRole('link', { name: 'New conversation' }).first().click();
  await expect(here.pane).toBeHidden();
  await page.goBack();
  await easel.menu('Terminal');
  await here.type('typed');
  await expect(here.last).toContainText('Created late.txt');
  await easel.saved();
  await here.type('echo busy; while :; do :; done');
  await expect(here.last.locator('pre')).toHaveText('busy');

  const other = await easel.newTab();
  await other.menu('Terminal');
  await terminalIn(other.page).run('cat late.txt; echo "[$x]"', 'mine typed []');
  await other.deleteConversation();
  await expect(here.pane).toBeHidden();
  await expect.poll(() => page.frames().length + other.page.frames().length).toBe(2);
});
