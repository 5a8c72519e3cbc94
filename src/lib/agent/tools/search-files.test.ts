import { expect, onTestFinished, test, vi } from 'vitest';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { docx } from '../../../../tests/support/samples/documents';
import { pagedPdf } from '../../../../tests/support/samples/pdf';
import { call } from '../../../../tests/support/servers/model-server';
import { stubWorkers } from '../../../../tests/support/workers';
import { phrasePattern } from './matching';

const FILES = {
  'notes.txt': 'Pay the rent\r\nby Friday (a.m.)\r\n\r\nINV-204 and inv-77\r\n',
  'src/rent.py': 'rent = 900\n',
  'src/old/tax.py': 'tax = rent / 5\n',
};

test.each([
  [{ query: 'RENT BY friday' }, ['notes.txt:1: Pay the rent by Friday (a.m.)']],
  [{ query: '(a.m.)' }, ['notes.txt:2: by Friday (a.m.)']],
  [{ query: 'inv-\\d+' }, ['No matches.']],
  [{ query: '^inv\\-\\d+.*77$', regex: true }, ['notes.txt:4: INV-204 and inv-77']],
  [{ query: '(?i)^$|zebra', regex: 'true', path: 'src/old' }, ['No matches.']],
  [
    { query: 'rent', path: 'src/' },
    ['src/old/tax.py:1: tax = rent / 5', 'src/rent.py', 'src/rent.py:1: rent = 900'],
  ],
  [{ query: 'rent', path: './src/old/tax.py' }, ['src/old/tax.py:1: tax = rent / 5']],
  [{ query: 'rent', path: '*.txt' }, ['notes.txt:1: Pay the rent']],
  [{ query: 'rent', path: 'lib' }, ['There is no file at lib. Use list_files.']],
  [{ query: '(rent', regex: true }, [expect.stringContaining('Unterminated group')]],
])('%j', async (input, lines) => {
  const { use } = await startWithFiles(FILES);
  expect((await use('search_files', input)).output.split('\n')).toEqual(lines);
});

test('a match in a document names its page, though a line breaks in the phrase or in a word', async () => {
  const { use } = await startWithFiles({
    'a.pdf': pagedPdf(['Nothing', 'The rules of inter-\nnational\ntrade apply.']),
    'b.docx': await docx('It’s international trade.'),
  });
  const { output } = await use('search_files', { query: 'international trade' });
  expect(output).toMatch(/^a\.pdf:\d+: \[Page 2\] The rules of inter.*trade apply\.\nb\.docx:1: It’s/);
  expect((await use('search_files', { query: "it's" })).output).toContain('b.docx:1:');
});

test.each([
  ['well-known', 'A wellknown rule'],
  ['cooperate', 'They co-operate'],
  ['Total: 5', '**Total**: 5'],
  ['the terms say', 'As [the terms](https://example.com) say'],
  ['CO2 levels', 'CO<sub>2</sub> levels'],
  ['a*b', 'a\\*b'],
  ['4206.63', '| 4,206.63 € |'],
  ['4206.63', '4.206,63'],
  ['1234567', '1 234 567'],
  ['4,206.63', '4206.63'],
  ['1,23,456', '1,23,456'],
])('in a document, %s finds %s', (query, markdown) => {
  expect(markdown).toMatch(phrasePattern(query, true));
});

test('in a document, a sign between digits must match', () => {
  expect('1020 and 10 20').not.toMatch(phrasePattern('10-20', true));
  expect('10-20').not.toMatch(phrasePattern('1020', true));
});

test('a masked number is found below a rule of asterisks', async () => {
  const { use } = await startWithFiles({ 'a.docx': await docx(`${'*'.repeat(80)} Card ************1234`) });
  expect((await use('search_files', { query: '************1234' })).output).toContain('a.docx:1:');
});

test('a syllable is not found in another that starts like it', async () => {
  const { use } = await startWithFiles({ 'a.txt': '사과\n산\nが\nか' });
  expect((await use('search_files', { query: '사' })).output).toBe('a.txt:1: 사과');
  expect((await use('search_files', { query: 'か' })).output).toBe('a.txt:4: か');
});

test('a phrase is found with any accents, and shown as the file has it', async () => {
  const { use } = await startWithFiles({
    'a.txt': `${'Größe ﬁx… '.repeat(40)}\nIn Zu\u0308rich\nCafe in ŁÓDŹ`,
    'b.docx': await docx('Café: 4\u202f206,63 €'),
  });
  const found = async (query: string, regex = false) => (await use('search_files', { query, regex })).output;
  expect(await found('zurich')).toBe('a.txt:2: In Zu\u0308rich');
  expect(await found('café in lodz')).toBe('a.txt:3: Cafe in ŁÓDŹ');
  expect(await found('cafe: 4206.63')).toBe('b.docx:1: Café: 4 206,63 €');
  expect(await found('zurich', true)).toBe('No matches.');
});

test('a file with many matches leaves room for the others, and the rest are counted', async () => {
  const { use } = await startWithFiles({
    'a.log': 'error\n'.repeat(500),
    'y.log': 'error\nerror',
    'z.log': 'ok\nerror',
  });
  const lines = (await use('search_files', { query: 'error' })).output.split('\n');
  expect(lines.slice(-5)).toEqual([
    'a.log:77: error',
    'y.log:1: error',
    'y.log:2: error',
    'z.log:2: error',
    expect.stringContaining('more matches: 423 in a.log.'),
  ]);
});

test('a text export with the name of an old Excel file is searched', async () => {
  const { use } = await startWithFiles({ 'bank.xls': 'Rent\t900\n' });
  expect((await use('search_files', { query: 'rent' })).output).toContain('bank.xls:1: Rent');
});

test('what could not be searched is named to the model and counted for the user', async () => {
  const { use } = await startWithFiles({ 'bad.pdf': '%PDF-1.4 cut', 'scan.pdf': pagedPdf(['Text', null]) });
  const { title, output } = await use('search_files', { query: 'rent' });
  expect(output).toMatch(/No matches\.\n\[Not searched: bad\.pdf .*damaged.*scan\.pdf \(scanned page 2\)\]/);
  expect(title).toContain('2 files not searched in full');
});

test.each([
  ['search_files', { query: 'rent' }],
  ['read_file', { path: 'a.pdf' }],
])('Stop ends %s while its worker is busy, and terminates the worker', async (tool, input) => {
  const { app, server, session, say } = await startWithFiles({ 'a.pdf': pagedPdf(['Rent']) });
  const terminate = vi.fn();
  vi.stubGlobal('Worker', function () {
    return Object.assign(new EventTarget(), { terminate, postMessage: () => app.runs.stop(session.id) });
  });
  onTestFinished(stubWorkers);
  server.reply(call(tool, input));
  await say('Go');
  const result = session.conversation.path.value.findLast(({ kind }) => kind === 'tool-result');
  expect(result.title).toMatch(/stopped$/);
  expect(terminate).toHaveBeenCalledOnce();
});
