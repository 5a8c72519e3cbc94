/** The tool in the agent's loop. The frame is replaced here, and the browser tests cover it. */
import { expose } from 'comlink';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { canSeal } from '$lib/sandbox/frame/frame';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import { showPage } from '$lib/sandbox/preview/page';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { approvalIn } from '../../../../tests/support/memory-app';
import { call, childScript, launch } from '../../../../tests/support/servers/model-server';
import type { Inspector } from './protocol';
import { readReport } from './report';

vi.mock('$lib/engines/store');
vi.mock('$lib/sandbox/frame/frame');
vi.mock('$lib/sandbox/frame/assets', () => ({ loadAsset: async () => new Uint8Array() }));
vi.mock('$lib/sandbox/preview/page');
vi.mock('./stage');
vi.mock('$lib/sandbox/preview/build/build-page', () => ({
  buildPage: async (path: string, markup: string) => ({
    path,
    markup,
    files: [],
    addresses: [],
    problems: markup.includes('props.') ? [{ level: 'error', text: 'TypeError' }] : [],
  }),
}));

const FILES = { 'a.html': 'First' };
const screenshot = vi.fn<Inspector['screenshot']>();
const act = vi.fn<Inspector['act']>();

beforeEach(() => {
  vi.resetAllMocks();
  vi.stubGlobal('ImageBitmap', Blob);
  vi.mocked(canSeal).mockResolvedValue(true);
  vi.mocked(showPage).mockImplementation(async ({ markup }: Page, { extension }) => {
    const look = async () => ({ outline: markup, flaws: [] });
    expose({ start: async () => {}, act, look, screenshot } satisfies Inspector, extension!.port);
  });
});

test.each([true, false])('a screenshot is asked for only if the model has vision (%s)', async (vision) => {
  const { use } = await startWithFiles(FILES, { vision });
  const { output } = await use('check_page', { path: 'a.html' });
  expect(output).toContain('a.html shows:\nFirst');
  expect(screenshot).toHaveBeenCalledTimes(Number(vision));
  expect(output.includes('screenshot')).toBe(vision);
});

test('a component that fails alone points to the page that uses it', async () => {
  const { use } = await startWithFiles({
    'todo/index.html': '<script type="module" src="/src/main.tsx"></script>',
    'todo/src/main.tsx': 'import App from "./App.js"; import { Fine } from "./Fine"',
    'todo/src/App.tsx': "import Row from '@/Row'; import './main'",
    'todo/src/Row.tsx': 'props.item',
    'todo/src/Fine.tsx': 'Fine',
    'other/Row.tsx': 'props.item',
  });
  const check = async (path: string) => (await use('check_page', { path })).output;
  expect(await check('todo/src/Row.tsx')).toMatch(/check the page that uses it: todo\/index\.html\.$/m);
  expect(await check('todo/src/Fine.tsx')).not.toContain('uses it');
  expect(await check('other/Row.tsx')).not.toContain('uses it');
});

test('the chat reads a report back without its tags', async () => {
  const { use } = await startWithFiles(FILES, { vision: false });
  act.mockResolvedValue({ text: 'There is no "Go".', failed: true });
  const { title, output } = await use('check_page', { path: 'a.html', actions: ['click Go', 'click On'] });
  expect(title).toBe('Checked a.html · action 1 failed');
  expect(readReport(output)).toEqual({
    sections: [
      { heading: 'Actions', text: '1. FAILED. There is no "Go".' },
      { heading: 'a.html shows', text: 'First' },
    ],
    notes: ['Not performed: 1 action.'],
  });
  expect(readReport('b.txt is not a page.')).toEqual({ sections: [], notes: ['b.txt is not a page.'] });
});

test('each check in one reply sees the writes before it', async () => {
  const { server, session, say } = await startWithFiles(FILES);
  const check = call('check_page', { path: 'a.html' });
  const calls = [
    check,
    call('write_file', { path: 'b.html', content: 'Second' }),
    call('check_page', { path: 'b.html' }),
  ];
  server.reply({ toolCalls: calls.flatMap(({ toolCalls }) => toolCalls) }, 'Done');
  await say('Go');
  const results = session.conversation.path.value.filter((event) => event.kind === 'tool-result');
  expect(results.map(({ output }) => /shows:\n(\w+)/.exec(output)?.[1])).toEqual([
    'First',
    undefined,
    'Second',
  ]);
});

test('a child checks the page in its own workspace', async () => {
  const { server, say } = await startWithFiles(FILES);
  const write = call('write_file', { path: 'own.html', content: 'Of the child' });
  childScript(server, 'Build it', write, call('check_page', { path: 'own.html' }), 'Built');
  server.reply(launch({ task: 'Build it' }), 'Waiting', 'Done');
  await say('Go');
  expect(JSON.stringify(server.requests)).toContain('own.html shows:\\nOf the child');
});

test('an unsealed check waits for approval by default, and not with Never ask', async () => {
  vi.mocked(canSeal).mockResolvedValue(false);
  const { app, session, use } = await startWithFiles(FILES);
  const denied = use('check_page', { path: 'a.html' });
  app.runs.answer(session.id, (await approvalIn(app, session)).id, { approved: false });
  expect(await denied).toMatchObject({ failed: true });
  expect(showPage).not.toHaveBeenCalled();

  session.conversation.meta.update({ approval: 'never' });
  expect((await use('check_page', { path: 'a.html' })).output).toContain('First');
});

test.each([
  [[25], 'The page did not respond for 20 seconds'],
  [[19, 19, 19, 19, 19], 'A check may take 60 seconds.'],
])('actions that take %j seconds are cut short', async (seconds, message) => {
  const { use } = await startWithFiles(FILES);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  act.mockImplementation(async () => {
    vi.advanceTimersByTime(seconds[0] * 1000);
    return { text: 'Clicked.', failed: false };
  });
  const { title, output } = await use('check_page', {
    path: 'a.html',
    actions: seconds.map(() => 'click Go'),
  });
  expect(title).toContain('not finished');
  expect(output).toContain(message);
  expect(output).toContain('Not performed: 1 action.');
});
