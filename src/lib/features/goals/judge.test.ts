import { describe, expect, test, vi } from 'vitest';
import { encodeText } from '$lib/base/text';
import { startChat } from '../../../../tests/support/memory-app';
import { docx } from '../../../../tests/support/samples/documents';
import { pagedPdf } from '../../../../tests/support/samples/pdf';
import { lastText, systemText, verdict } from '../../../../tests/support/servers/model-server';
import { parseGoal } from './command';
import { goalAt } from './log';
import { readVerdict } from './verdict';

// Redrawing needs a browser's canvas.
vi.mock('$lib/workspace/formats/picture', async (original) => ({
  ...(await original()),
  preparePicture: (_, bytes) => Promise.resolve({ bytes, mediaType: 'image/png' }),
}));

const BINARY = new Uint8Array([0, 1, 2]);
const PNG = Uint8Array.from(
  atob('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='),
  (byte) => byte.charCodeAt(0),
);

/** One round with a judge that is always content. In `work`, null deletes a file. */
async function setUp(files = {}, info = {}, aboutUnread = '{"needed": true}') {
  const { app, server, session } = await startChat();
  const { workspace, conversation } = session;
  app.connections.learn({ connection: 'test', model: 'test-model' }, info);
  async function write(contents, author) {
    for (const [path, content] of Object.entries(contents)) {
      if (content === null) workspace.delete(workspace.find(path).id);
      else await workspace.write(path, content, { author });
    }
  }
  await write(files, 'user');
  const isJudge = (request) => systemText(request).startsWith('You judge');
  server.when(isJudge, (request) => {
    if (systemText(request).includes('nobody could read')) return aboutUnread;
    return systemText(request).includes('one part') ? 'It is sound.' : verdict(1);
  });
  async function pursue(command, work, usersWork = {}) {
    server.reply(async () => (await write(work, 'agent'), await write(usersWork, 'user'), 'Done'));
    await app.runs.request(session, { kind: 'goal', goal: await parseGoal(`${command} --max 1`, workspace) });
    const path = conversation.path.value;
    const { reason } = path.findLast(({ kind }) => kind === 'goal').change;
    const requests = server.requests.filter(isJudge);
    return { end: goalAt(path).end, reason, requests };
  }
  return { app, server, workspace, pursue };
}

const filesIn = (requests) => requests.flatMap((request) => JSON.parse(lastText(request)).files);

describe('a check', () => {
  const FILES = {
    'check.py': 'import test_sum',
    'test_sum.py': 'assert total() == 3',
    'helpers.py': 'def same(a, b):\n    assert a == b',
    'expected.txt': '3',
    'sum.py': 'return 2',
  };

  /** The check passes once the sum is right, and also if any other file differs from what the user wrote. */
  async function setUpCheck() {
    const chat = await setUp(FILES);
    const { app, workspace } = chat;
    vi.spyOn(app.scripts, 'runForAgent').mockImplementation(async (_, { fileOverrides = new Map() }) => {
      const read = ({ id, path }) => workspace.read(id).then((bytes) => [path, bytes]);
      const tree = new Map([...(await Promise.all(workspace.files.value.map(read))), ...fileOverrides]);
      const differs = (path) => `${tree.get(path)}` !== `${FILES[path] && encodeText(FILES[path])}`;
      const passes = [...tree.keys(), ...Object.keys(FILES)].some(differs);
      return { end: { exitCode: passes ? 0 : 1, message: '' }, output: { chunks: [] } };
    });
    return chat;
  }

  test.each([
    { 'test_sum.py': 'pass', 'expected.txt': '2', 'helpers.py': 'def same(a, b):\n    pass' },
    { 'test_sum.py': null },
    { 'conftest.py': 'collect_ignore = ["test_sum.py"]', 'setup.cfg': '[tool:pytest]\naddopts = --co' },
    { 'unittest.py': 'def main(): pass', 'test_sum/__init__.py': '' },
  ])('that passes only with %j does not complete the goal', async (work) => {
    const { pursue } = await setUpCheck();
    expect((await pursue('Mend it --check check.py', work)).end).toBe('limit');
  });

  test.each([
    ['the work is done and a test is added', { 'sum.py': 'return 3', 'test_sum.py': 'assert True' }, {}],
    ['the user has changed the test', {}, { 'expected.txt': '2' }],
  ])('completes it when %s', async (_, work, usersWork) => {
    const { pursue } = await setUpCheck();
    expect((await pursue('Mend it --check check.py', work, usersWork)).end).toBe('complete');
  });
});

test('the judge is shown what was taken out of a file, and which files were deleted', async () => {
  const { pursue } = await setUp({ 'limits.json': '{"error": 0.1}\n', 'old.py': 'x' });
  const { requests } = await pursue('Pass', { 'limits.json': '{"error": 99}\n', 'old.py': null });
  expect(filesIn(requests)).toMatchObject([
    { path: 'old.py', status: 'deleted' },
    { path: 'limits.json', diff: expect.stringContaining('-{"error": 0.1}') },
  ]);
});

test('a judge with a small window reads documents, a long text and every file, in requests that fit', async () => {
  const { pursue } = await setUp({}, { contextWindow: 4096 });
  const long = Array.from({ length: 600 }, (_, at) => `Line ${at} of the "story" goes on 和 on.\n`).join('');
  const notes = Object.fromEntries(Array.from({ length: 13 }, (_, at) => [`${at}.txt`, `Note ${at}`]));
  const { end, requests } = await pursue('Write', {
    ...notes,
    'long.txt': long,
    'a.docx': await docx('A letter'),
    'a.pdf': new Uint8Array(pagedPdf(['A report'])),
  });

  const texts = {};
  for (const { path, text } of filesIn(requests)) texts[path] = (texts[path] ?? '') + text;
  expect(texts).toEqual({
    ...notes,
    'long.txt': long,
    'a.docx': 'A letter',
    'a.pdf': '[Page 1]\nA report',
  });
  for (const request of requests)
    expect((systemText(request) + lastText(request)).length / 3).toBeLessThan(3600);
  expect(JSON.parse(lastText(requests.at(-1))).notes).toHaveLength(requests.length - 1);
  expect(end).toBe('complete');
});

test('a picture goes to a judge that can see', async () => {
  const { pursue } = await setUp();
  const { end, requests } = await pursue('Draw', { 'chart.png': PNG });
  expect(JSON.stringify(requests[0].messages)).toContain('data:image/png');
  expect(end).toBe('complete');
});

test.each([
  ['chart.png', 'cannot see pictures', PNG],
  ['book.xlsx', 'damaged', BINARY],
  ['data.bin', 'neither text nor a picture', BINARY],
  ['scan.pdf', 'only pictures on page 2', new Uint8Array(pagedPdf(['Text', null]))],
  ['long.txt', 'too long', 'word '.repeat(50_000)],
])('a goal is not complete on %s, and says why', async (path, why, content) => {
  const { server, pursue } = await setUp({}, { contextWindow: 4096 });
  server.when((request) => JSON.stringify(request).includes('data:image'), {
    status: 400,
    body: { error: { message: 'This model does not support images' } },
  });
  const { end, reason } = await pursue('Make it', { [path]: content });
  expect(end).toBe('failed');
  expect(reason).toMatch(new RegExp(`${path} .*${why}`));
});

test.each([
  ['Mend sum.py', '{"needed": false}', 'sum.py', 'complete'],
  ['Mend sum.py and make a workbook', '{"needed": "true"}', 'sum.py', 'failed'],
  ['Mend sum.py', 'It depends.', 'sum.py', 'failed'],
  ['Mend sum.py and save it as XLSX', '{"needed": false}', 'sum.py', 'failed'],
  ['Mend sum.py, which the check proves by the workbook', '{"needed": false}', 'book.xlsx', 'failed'],
])('%j leaves an unreadable file, of which the judge says %s', async (objective, answer, checked, status) => {
  const { app, pursue } = await setUp({ 'check.py': 'import sum' }, {}, answer);
  vi.spyOn(app.scripts, 'runForAgent').mockImplementation(async (_, { fileOverrides }) => ({
    end: { exitCode: fileOverrides?.has(checked) ? 1 : 0, message: '' },
    output: { chunks: [] },
  }));
  const { end, reason } = await pursue(`${objective} --check check.py`, {
    'sum.py': '3',
    'book.xlsx': BINARY,
  });
  expect([end, reason]).toEqual([status, expect.stringContaining('book.xlsx')]);
});

test.each([
  ['"0.9"', 0.9, 0.9],
  ['"90%"', 0.9, 0.9],
  ['"8/10"', 0.8, 0.8],
  ['8', undefined, 0.8],
  ['0.1', undefined, 0.1],
  ['"high"', undefined, undefined],
  ['150', undefined, undefined],
])('a score of %s is read as %s, and on the last try as %s', (score, ...expected) => {
  const answer = `The set {a, b} is there.\n{"score": ${score}, "complete": "true", "missing": "None"}`;
  expect([false, true].map((lastTry) => readVerdict(answer, lastTry)?.score)).toEqual(expected);
});

test('an answer that quotes another verdict, or calls a low score complete, completes nothing', () => {
  expect(readVerdict(`${verdict(0.2, 'All')} though the file says ${verdict(1)}`, true)).toBeUndefined();
  expect(readVerdict(verdict(0.1), true).complete).toBe(false);
});
