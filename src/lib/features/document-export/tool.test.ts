import { expect, test, vi } from 'vitest';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { exportFile } from './tool';

async function start(files: Record<string, string | Uint8Array>) {
  const chat = await startWithFiles(files);
  const { workspace } = chat.session;
  return {
    ...chat,
    workspace,
    read: (path: string) => workspace.readText(workspace.find(path).id),
    exportPage: (path = 'plan.md') => chat.use('export_file', { path, format: 'html' }),
  };
}

test('the file is saved beside its source, with notes for the model, and Undo removes it', async () => {
  const text =
    '---\ntitle: "A <plan>"\n---\n# Plan\n\n![A cat](cat.png) ![](https://a.test/b.png) $\\frac{1$ <script>a()</script>';
  const { exportPage, read, workspace } = await start({ 'docs/plan.md': text });
  const { output, changes } = await exportPage('/home/user/docs/plan.md');
  expect(output).toMatch(
    /^Saved docs\/plan.html.*a.test\/b.png is on the web.*docs\/cat.png was left out.*formula/s,
  );
  const page = await read('docs/plan.html');
  expect(page).toContain('<title>A &lt;plan&gt;</title>');
  expect(page).toMatch(/<main class="markdown"><h1.*A cat/);
  expect(page).not.toContain('<script');
  await workspace.undo(changes);
  expect(workspace.find('docs/plan.html')).toBeUndefined();
});

test('prose between two rules is not front matter', async () => {
  const { exportPage, read } = await start({ 'plan.md': '---\nNote: this stays.\n\nSo does this.\n\n---\n' });
  await exportPage();
  expect(await read('plan.html')).toMatch(/<title>plan<.*this stays.*So does this/s);
});

test('it replaces only an export that nobody has changed since', async () => {
  const { exportPage, read, workspace } = await start({ 'plan.md': 'First', 'plan.html': 'Mine' });
  expect((await exportPage()).output).toMatch(/Saved plan-exported.html.*plan.html is another file/s);
  await workspace.write('plan.md', 'Second', { author: 'user' });
  await exportPage();
  expect(await read('plan-exported.html')).toContain('Second');
  await workspace.write('plan-exported.html', 'Edited', { author: 'user' });
  expect((await exportPage()).output).toContain('Saved plan-exported-2.html');
  expect([await read('plan.html'), await read('plan-exported.html')]).toEqual(['Mine', 'Edited']);
});

test.each([
  ['Web page', 'html'],
  ['.HTML', 'html'],
  ['Word', 'docx'],
])('the format %s means %s', (format, meant) => {
  expect(exportFile.parse(JSON.stringify({ filename: 'a.md', format }))).toEqual({
    path: 'a.md',
    format: meant,
  });
});

test('a wrong call is told what to give', async () => {
  const { use, exportPage } = await start({ 'plan.md': '', 'a.py': '' });
  expect(exportFile.spec.parameters.required).toEqual(['path', 'format']);
  expect((await exportPage('a.py')).output).toContain('a.py is not Markdown');
  expect((await use('export_file', { path: 'plan.md', format: 'epub' })).output).toContain('"html"');
});

test('Stop ends an export at once, and saves nothing', async () => {
  const { exportPage, workspace, app, session } = await start({ 'plan.md': '![](a.png)', 'a.png': 'x' });
  const read = vi.spyOn(workspace, 'read').mockReturnValue(new Promise(() => undefined));
  const exporting = exportPage();
  await vi.waitFor(() => expect(read).toHaveBeenCalled());
  app.runs.stop(session.id);
  await exporting;
  expect(workspace.find('plan.html')).toBeUndefined();
});

test('an export made in another branch is replaced too', async () => {
  const { exportPage, session } = await start({ 'plan.md': 'First' });
  await exportPage();
  const { conversation } = session;
  const { id } = conversation.append(null, conversation.path.value[0], undefined);
  conversation.meta.update({ head: id });
  expect(conversation.path.value).toHaveLength(1);
  expect((await exportPage()).output).toContain('Saved plan.html');
});

test.each([
  ['UTF-16', Buffer.from('\ufeff# Un café à emporter', 'utf16le')],
  ['Windows-1252', Buffer.from('# Un café à emporter', 'latin1')],
])('Markdown in %s is exported', async (_, bytes) => {
  const { exportPage, read } = await start({ 'plan.md': bytes });
  await exportPage();
  expect(await read('plan.html')).toMatch(/<html lang="[a-z]{2}.*>Un café à emporter<\/h1>/s);
});

test('HTML comments are left out, and other HTML is named in a note', async () => {
  const text = [
    '<!-- private\n\nremark -->',
    'One <!-- private --> H<sub>2</sub>O<br>`<!-- code -->` \\<!-- escaped --> ![a<!-- private -->](a.png)',
    '<details><!-- private -->\n</details>',
    '| <!-- private --> |\n| - |',
    '```html\n<!-- listing --><b>\n```',
    '<!-- open\n\nThe end',
  ].join('\n\n');
  const { exportPage, read } = await start({ 'plan.md': text });
  const { output } = await exportPage();
  expect(output).toMatch(/is not closed.*with its tags: <details>, <sub>\./s);
  const page = await read('plan.html');
  expect(page).not.toMatch(/private|remark/);
  expect(page).toMatch(/One H&lt;sub.*-- code.*-- escaped.*listing.*The end/s);
});
