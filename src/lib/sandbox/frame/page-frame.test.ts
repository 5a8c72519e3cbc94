import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openPageFrame, removeRetired } from './page-frame';
import { NO_NETWORK, type FrameNetwork } from './policy';

const frames = vi.hoisted(() => [] as { removed: boolean; policy?: string }[]);

vi.mock('./frame', () => ({
  Frame: class {
    removed = false;
    policy?: string;
    port = { onmessage: () => {}, postMessage: () => queueMicrotask(() => this.port.onmessage()) };
    constructor() {
      frames.push(this);
    }
    loadPageRelay = async () => ({ sealed: true });
    loadPage = async (_relay: unknown, policy: string) => void (this.policy = policy);
    remove = () => (this.removed = true);
    enterProcess() {}
    watchEviction() {}
    present() {}
  },
}));

const ALLOWED: FrameNetwork = { hosts: ['allowed.test'], addresses: [] };
const reachingHost = () =>
  frames.filter(({ removed, policy }) => !removed && policy?.includes('allowed.test'));
let container: HTMLElement;

async function show(network: FrameNetwork) {
  const html = vi.fn((_sealed: boolean, _isWarm: boolean) => '<p>');
  const page = openPageFrame({ container, title: '', network, warmUp: '<body>', html, onevicted() {} });
  await page.loaded;
  page.reveal();
  return { ...page, isWarm: html.mock.calls[0][1] };
}

beforeEach(() => {
  vi.useFakeTimers();
  frames.length = 0;
  container = {} as HTMLElement;
});
afterEach(() => void vi.useRealTimers());

test('an edit straight after another gets a spare frame too', async () => {
  (await show(NO_NETWORK)).retire();
  expect((await show(NO_NETWORK)).isWarm).toBe(true);
});

test('a version that may reach less does not get the spare frame', async () => {
  (await show(ALLOWED)).retire();
  await vi.advanceTimersByTimeAsync(0);
  expect((await show(NO_NETWORK)).isWarm).toBe(false);
  expect(reachingHost()).toEqual([]);
});

test('the version on screen and its spare can be ended while the next one is being built', async () => {
  (await show(ALLOWED)).retire();
  await vi.advanceTimersByTimeAsync(0);
  expect(reachingHost()).toHaveLength(2);
  removeRetired(container);
  expect(reachingHost()).toEqual([]);
});
