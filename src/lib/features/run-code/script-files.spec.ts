import { Easel, expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import {
  callTools,
  openCanvas,
  runBash,
  START,
  test,
  writeAndRun,
} from '../../../../tests/support/browser/scripts';

test('what a script deleted is under Deleted files, with its revisions, until that is emptied', async ({
  easel,
  model,
  page,
}) => {
  const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });
  await callTools(
    easel,
    model,
    write('essay.md', 'First draft'),
    write('essay.md', 'Second draft'),
    write('junk.txt', 'x'),
    runBash('rm essay.md junk.txt'),
    write('essay.md', 'Another'),
  );
  await easel.saved();
  await page.reload();
  const files = filesDrawer(page);
  await files.open();
  await files.button('Deleted files').click();
  const rows = files.drawer.getByRole('listitem');
  await expect(rows).toHaveCount(2);

  await files.drawer.getByRole('button', { name: 'essay.md 2 revisions' }).click();
  await expect(files.drawer).toContainText('Second draft');
  await files.drawer.getByRole('option', { name: 'Revision 1' }).click();
  await expect(files.drawer).toContainText('First draft');
  await files.button('Restore file').click();
  await expect(page.getByText('Restored essay.md as essay-2.md')).toBeVisible();
  await expect(rows).toHaveText([/junk.txt/]);

  await files.button('Empty').click();
  await easel.button('Delete for good').click();
  await expect(files.drawer).toContainText('No deleted files');
  await files.back();
  await expect(files.button('Deleted files')).toBeFocused();
  await files.view('essay-2.md');
  await expect(files.canvas).toContainText('Second draft');

  await files.close();
  model.reply('Anew.');
  await easel.button('Regenerate').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo changes' }).click();
  await expect(page.getByText('junk.txt cannot come back')).toBeVisible();
  await expect(easel.replies).toContainText('Anew.');
});

test('a prompt leaves the keyboard in the editor, and a run that is cut short offers its files', async ({
  easel,
  page,
}) => {
  const files = filesDrawer(page);
  const input = page.getByRole('textbox', { name: 'Script input' });
  await easel.button('New canvas').click();
  await writeAndRun(
    easel,
    'import time\nlog = open("log.txt", "w")\nlog.write("So far")\ntime.sleep(1)\ninput("Name: ")\n',
  );
  await page.keyboard.type('# typed');
  await expect(input).toBeVisible(START);
  await page.keyboard.type(' on\n');
  await expect(easel.editor).toContainText('# typed on');
  await expect(easel.console).toHaveText('Name:');

  await easel.button('Stop').click();
  await expect(page.getByText('log.txt (6 bytes)')).toBeVisible();
  await writeAndRun(
    easel,
    'open("busy.txt", "w").write("Before the loop")\nprint("looping")\nwhile True: pass',
  );
  await expect(easel.console).toHaveText('looping', START);
  await easel.button('Stop').click();
  await expect(easel.button('Keep files')).toBeVisible();
  await easel.saved();
  await page.reload();
  await expect(page.getByText('busy.txt (15 bytes)')).toBeVisible();
  await easel.button('Keep files').dblclick();
  await expect(page.getByText('log.txt (6 bytes)')).toBeVisible();

  await files.open();
  await files.button('From stopped runs').click();
  await files.button('Keep files').click();
  for (const [path, text] of [
    ['log.txt', 'So far'],
    ['busy.txt', 'Before the loop'],
  ]) {
    await files.view(path);
    await expect(files.canvas).toContainText(text);
  }
});

test('a limit that ends a wait for input offers the files, as does stopping the agent', async ({
  easel,
  model,
  page,
}) => {
  model.reply({ toolCalls: [runBash('echo half > agent.txt; echo working; sleep 100')] });
  await easel.send('Work.');
  await expect(page.getByRole('log', { name: 'Live output' })).toHaveText('working', START);
  await easel.button('Stop').click();
  await easel.button('Keep files').click();
  await expect(easel.button('Keep files')).toBeHidden();

  await callTools(easel, model, openCanvas('ask.sh', 'cat agent.txt > asked.txt; read'));
  const conversation = page.url();
  await page.goto('./#/settings/code');
  await page.getByLabel('Idle limit in seconds').fill('1');
  await page.keyboard.press('Tab');
  await page.goto(conversation);
  await easel.button('Run').click();
  await expect(easel.console).toContainText('Stopped after 1 second', START);
  await easel.button('Keep files').click();
  const files = filesDrawer(page);
  await files.open();
  await files.view('asked.txt');
  await expect(files.canvas).toContainText('half');
});

test('a tab that crashes while a script’s files are saved leaves all of them or none', async ({
  easel,
  model,
  page,
  context,
}) => {
  const rewrite = (text: string) => runBash(`for n in $(seq 200); do echo ${text} $n > f$n.txt; done`);
  await callTools(easel, model, rewrite('old'));
  await easel.saved();
  const address = page.url();
  const devtools = await context.newCDPSession(page);
  await devtools.send('Debugger.enable');
  const halfway = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  // Each content is hashed as it is saved, so this holds the page at the hundredth.
  await page.evaluate(() => {
    const digest = crypto.subtle.digest.bind(crypto.subtle);
    crypto.subtle.digest = (algorithm, bytes) => {
      // eslint-disable-next-line no-debugger
      if (new TextDecoder().decode(bytes) === 'new 100\n') debugger;
      return digest(algorithm, bytes);
    };
  });
  model.reply({ toolCalls: [rewrite('new')] });
  await easel.send('Again.');
  await halfway;
  const crashed = page.waitForEvent('crash');
  void devtools.send('Page.crash').catch(() => undefined);
  await crashed;

  const next = new Easel(await context.newPage());
  await next.page.goto(address);
  expect(await callTools(next, model, runBash('cut -c1-3 f*.txt | sort | uniq -c'))).toMatch(
    /status 0.\s+200 old$/,
  );
});
