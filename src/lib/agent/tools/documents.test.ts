import { describe, expect, test, vi } from 'vitest';
import { prepareFile, toAttachments, warningsFor } from '$lib/workspace/attachments';
import { eraseDeleted } from '$lib/workspace/files/deleted-files';
import { readableText } from '$lib/workspace/files/readable';
import { writeXlsx } from '$lib/workspace/formats/xlsx/write';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { docx, PIXEL } from '../../../../tests/support/samples/documents';
import { pagedPdf } from '../../../../tests/support/samples/pdf';
import { picturesIn } from '../../../../tests/support/servers/model-server/rules';
import { startedWorkers } from '../../../../tests/support/workers';

// Drawing needs a browser's canvas. tests/e2e/attachments.spec.ts draws for real.
const drawn = vi.hoisted(() => [] as number[][]);
vi.mock('$lib/workspace/formats/pdf/render', () => ({
  renderPdfPages: async (_, pages) => (
    drawn.push(pages),
    pages.map(() => ({ bytes: PIXEL, mediaType: 'image/png' }))
  ),
}));
vi.mock('$lib/workspace/formats/picture', () => ({
  preparePicture: async (_, bytes) => ({ bytes, mediaType: 'image/png' }),
}));

const SCAN = null;
const report = pagedPdf(['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo']);
const wordsIn = (output: string) => output.match(/Alpha|Bravo|Charlie|Delta|Echo/g);

describe('read_file', () => {
  test.each([
    [{ pages: '3-4' }, ['Charlie', 'Delta']],
    [{ pages: 2 }, ['Bravo']],
    [{ pages: '5, 1' }, ['Alpha', 'Echo']],
    [{ pages: '4-99' }, ['Delta', 'Echo']],
    [{ pages: '', as_image: false }, ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo']],
    [{ path: '/workspace/report.pdf#page=3' }, ['Charlie']],
  ])('with %j gives those pages', async (input, words) => {
    const { use } = await startWithFiles({ 'report.pdf': report });
    expect(wordsIn((await use('read_file', { path: 'report.pdf', ...input })).output)).toEqual(words);
  });

  test.each([
    ['6', 'There is no page 6. The last is 5.'],
    ['4-2', 'Give pages such as'],
    ['last', 'Give pages such as'],
  ])('says what is wrong with the pages %j', async (pages, message) => {
    const { use } = await startWithFiles({ 'report.pdf': report });
    expect(await use('read_file', { path: 'report.pdf', pages })).toMatchObject({
      failed: true,
      output: expect.stringContaining(message),
    });
  });

  const sheets = { Orders: 'Alpha', 'Costs, net': 'Bravo', 2024: 'Charlie', 'Q1-Q2': 'Delta' };
  const book = writeXlsx(
    ['Orders', 'Costs, net', '2024', 'Q1-Q2'].map((name) => ({ name, header: 0, rows: [[sheets[name]]] })),
  );

  test.each([
    ['orders', ['Alpha']],
    ["'Costs, net'", ['Bravo']],
    ['2024', ['Charlie']],
    ['Q1-Q2, Orders', ['Alpha', 'Delta']],
    ['Sheet 2', ['Bravo']],
    ['Sheet 1: Orders', ['Alpha']],
    ['2-3', ['Bravo', 'Charlie']],
  ])('with the pages %j gives those sheets', async (pages, words) => {
    const { use } = await startWithFiles({ 'book.xlsx': book });
    expect(wordsIn((await use('read_file', { path: 'book.xlsx', pages })).output)).toEqual(words);
  });

  test('lists the sheets when asked for one that is not there', async () => {
    const { use } = await startWithFiles({ 'book.xlsx': book });
    const { output } = await use('read_file', { path: 'book.xlsx', pages: 'Sales' });
    expect(output).toContain('There is no sheet "Sales". The workbook has Sheet 1: Orders');
  });

  test('says so when a Word document has no pages to ask for', async () => {
    const { use } = await startWithFiles({ 'a.docx': await docx('Alpha') });
    expect((await use('read_file', { path: 'a.docx', pages: '3' })).output).toContain('Read it by lines');
  });

  test('its notes lead through long pages without a gap or a repeat', async () => {
    const page = (n: number) =>
      Array.from({ length: 40 }, (_, at) => `Word w${n}x${at} is on this long line.`).join('\n');
    const { use } = await startWithFiles(
      { 'long.pdf': pagedPdf([1, 2, 3, 4, 5, 6].map(page)) },
      { contextWindow: 4096 },
    );
    const words = [];
    for (let input = { pages: '2,4-6' }; input;) {
      const { output } = await use('read_file', { path: 'long.pdf', ...input });
      words.push(...output.match(/w\dx\d+/g));
      const [, pages, line] = /with pages "(.+)" and start_line (\d+)/.exec(output) ?? [];
      input = pages && { pages, start_line: Number(line) };
    }
    expect(words).toEqual(
      [2, 4, 5, 6]
        .map(page)
        .join()
        .match(/w\dx\d+/g),
    );
  });

  test('as_image draws five pages at a time, and a scanned page is drawn unasked', async () => {
    const { use, server } = await startWithFiles({ 'a.pdf': pagedPdf(['A', SCAN, 'C', 'D', 'E', 'F', 'G']) });
    expect((await use('read_file', { path: 'a.pdf', as_image: true })).output).toContain('pages "6-7"');
    expect(picturesIn(server.requests.at(-1))).toHaveLength(5);
    await use('read_file', { path: 'a.pdf' });
    expect(drawn.slice(-2)).toEqual([[1, 2, 3, 4, 5], [2]]);
  });

  test('gives a picture file to the model', async () => {
    const { use, server } = await startWithFiles({ 'dot.png': PIXEL });
    await use('read_file', { path: 'dot.png' });
    expect(picturesIn(server.requests.at(-1))).toMatchObject([{ type: 'png' }]);
  });

  test.each([{ path: 'dot.png' }, { path: 'a.pdf' }, { path: 'a.pdf', pages: '1', as_image: true }])(
    'tells a model without vision, and the user, what %j lacks',
    async (input) => {
      const { use } = await startWithFiles(
        { 'dot.png': PIXEL, 'a.pdf': pagedPdf(['A', SCAN]) },
        { vision: false },
      );
      const { title, output, images } = await use('read_file', input);
      for (const text of [title, output]) expect(text).toContain('this model cannot see pictures');
      expect(images).toBeUndefined();
    },
  );
});

test('open_canvas shows a file without sending it', async () => {
  const { use, session, server } = await startWithFiles({ 'report.pdf': report, 'a.txt': 'Foxtrot' });
  for (const input of [{ filename: 'a.txt' }, { filename: 'report.pdf', content: '' }]) {
    await use('open_canvas', input);
    expect(session.canvas.path).toBe(input.filename);
  }
  expect(JSON.stringify(server.requests)).not.toMatch(/Alpha|Foxtrot/);
});

test('text is not written over a document, nor passed off as one', async () => {
  const { use, session } = await startWithFiles({ 'a.docx': await docx('Dear reader') });
  await use('read_file', { path: 'a.docx' });
  for (const path of ['a.docx', 'new.xlsx'])
    expect((await use('write_file', { path, content: 'Text' })).output).toContain('Make it with a script');
  expect(session.workspace.files.value).toMatchObject([{ path: 'a.docx', revision: { number: 1 } }]);
});

describe('an attached document', () => {
  async function attach(content, model) {
    const { session } = await startWithFiles({ 'a.pdf': content });
    const forms = [await prepareFile(session.workspace, session.workspace.find('a.pdf'))];
    const info = { id: 'small', ...model };
    return { sent: await toAttachments(session, forms, info), warnings: warningsFor(forms, info) };
  }

  test('brings its first scanned pages as pictures, and names the others', async () => {
    const { sent, warnings } = await attach(pagedPdf(['Alpha', ...Array(7).fill(SCAN)]), {});
    expect(sent.filter(({ image }) => image)).toHaveLength(5);
    expect(sent[0].text).toMatch(/Alpha.*Not shown: scanned pages 7-8\. To see them/s);
    expect(warnings).toEqual([]);
  });

  test('names to both what a model cannot be given', async () => {
    const { sent, warnings } = await attach(pagedPdf(['Alpha', SCAN]), { vision: false });
    expect(sent).toMatchObject([{ text: expect.stringContaining('[Not shown: scanned page 2.]') }]);
    expect(warnings).toEqual(['small cannot see pictures, so it gets a.pdf without scanned page 2.']);
  });
});

describe('an extracted text', () => {
  const extractions = () => startedWorkers.filter((name) => name === 'extract.worker.ts').length;

  test('is made once for each content, whatever its name, its tab or the number of readers', async () => {
    const { app, session } = await startWithFiles({ 'a.pdf': report, 'copy.pdf': report });
    const readAll = ({ workspace }) =>
      Promise.all(workspace.files.value.map((file) => readableText(workspace, file)));
    const before = extractions();
    const texts = await readAll(session);
    expect(await readAll(await openSession(await openApp(app.store.name), session.id))).toEqual(texts);
    expect([wordsIn(texts[1]).length, extractions() - before]).toEqual([5, 1]);
  });

  test.each(['after', 'during'])('is erased with its file, %s the extraction', async (when) => {
    const { app, session } = await startWithFiles({ 'a.docx': await docx('Dear reader') });
    const { workspace } = session;
    const file = workspace.find('a.docx');
    const get = app.store.blobs.get.bind(app.store.blobs);
    async function erase() {
      workspace.delete(file.id);
      await eraseDeleted(workspace, [file]);
      await app.store.saved();
    }
    if (when === 'during')
      vi.spyOn(app.store.blobs, 'get').mockImplementationOnce((hash) => get(hash).finally(erase));
    expect(await readableText(workspace, file)).toBe('Dear reader');
    if (when === 'after') await erase();
    expect(await app.store.db.blobs.count()).toBe(0);
  });
});

describe('a PDF whose bytes are valid UTF-8', () => {
  const plain = (...pages: string[]) => Buffer.from(Buffer.from(pagedPdf(pages)).toString());

  test.each([
    ['stored now', plain('Alpha')],
    ['stored as text by an earlier version', plain('Alpha').toString()],
  ])('is neither shown to the model as its bytes nor edited, when %s', async (_, content) => {
    const { use, session, server } = await startWithFiles({ 'a.pdf': content });
    const { id, revision } = session.workspace.find('a.pdf')!;
    session.activate(id);
    const edit = await use('edit_file', {
      path: 'a.pdf',
      edits: [{ old_text: 'Alpha', new_text: 'Bravo!' }],
    });
    expect(edit).toMatchObject({ failed: true, output: expect.stringContaining('Use a script') });
    expect(session.workspace.get(id)!.revision).toEqual(revision);
    expect(JSON.stringify(server.requests)).not.toContain('%PDF');
  });

  test('is replaced whole, since a merge of two versions would be damaged', async () => {
    const { workspace } = (await startWithFiles({ 'a.pdf': plain('Alpha', 'Bravo') })).session;
    const { id, revision } = workspace.find('a.pdf')!;
    const { change } = await workspace.write('a.pdf', plain('Echo', 'Bravo'), { author: 'script' });
    await workspace.write('a.pdf', plain('Alpha', 'Delta'), { author: 'script', base: revision.hash });
    expect(await workspace.undo([change])).toEqual([change]);
    expect(await workspace.readText(id)).toBe(plain('Alpha', 'Delta').toString());
  });
});
