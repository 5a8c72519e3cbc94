import type { Page } from '@playwright/test';
import { seedConversations } from '../support/browser/seed';
import { test as base } from '../support/fixtures';
import { llamaVersion, REPLY, seedLlamaUi, SIDEBAR_ITEM, startLlamaServer } from './llama-ui';
import { heapMb, median, record, settle, timeLoad, timeOpening } from './measure';
import { conversationOf, LAST_REPLY, openSeeded } from './seeded';

const ROUNDS = 3;

const test = base.extend<{ peer: string }>({
  peer: async ({}, use, info) => {
    const version = llamaVersion();
    info.skip(!version, 'Put llama-server on PATH, or give its path in LLAMA_SERVER.');
    info.annotations.push({ type: 'note', description: `The peer is llama-server ${version}` });
    const server = await startLlamaServer(info.outputPath('cache'));
    await use(server.url);
    server.stop();
  },
});

/** The first conversation opened after a start, so whatever code an app has put off loading counts. */
async function firstOpening(
  before: Page,
  url: string,
  listed: string,
  open: (page: Page) => Promise<number>,
) {
  // A new tab has a heap of its own.
  const page = await before.context().newPage();
  await timeLoad(page, url, listed);
  await settle(page);
  const ms = await open(page);
  await settle(page);
  const heap = await heapMb(page);
  await page.close();
  return { ms, heap };
}

test('Open 200 messages beside llama.cpp’s web UI', async ({ page, site, peer }) => {
  const conversation = conversationOf(200);
  await seedConversations(page, [conversation]);
  await seedLlamaUi(page, peer, [...conversation.history, `About ${conversation.title}`, LAST_REPLY]);
  await page.goto('about:blank');

  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await firstOpening(page, site.url, 'nav a', (tab) => openSeeded(tab, 'seed0')));
    theirs.push(
      await firstOpening(page, peer, SIDEBAR_ITEM, (tab) =>
        timeOpening(tab, { link: SIDEBAR_ITEM, message: REPLY, text: LAST_REPLY }),
      ),
    );
  }
  const [ourMs, theirMs] = [ours, theirs].map((samples) => median(samples.map(({ ms }) => ms)));
  const [ourHeap, theirHeap] = [ours, theirs].map((samples) => median(samples.map(({ heap }) => heap)));
  record('Easel', ourMs, 'ms');
  record('The peer', theirMs, 'ms');
  record('Faster by', theirMs / ourMs, '×', { atLeast: 20 });
  record('Easel’s heap', ourHeap, 'MB');
  record('The peer’s heap', theirHeap, 'MB');
  record('Heap against the peer’s', ourHeap / theirHeap, '×', { atMost: 0.1 });
});
