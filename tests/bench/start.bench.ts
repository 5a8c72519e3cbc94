import { seedConversations } from '../support/browser/seed';
import { test } from '../support/fixtures';
import { startSite } from '../support/servers/app-server';
import { medians, record, settle, timeLoad } from './measure';

const ROUNDS = 11;
const CONVERSATIONS = 5000;

test('Start', async ({ page, site }) => {
  // Storage belongs to an origin, so one browser can hold both cases.
  const emptySite = await startSite();
  await seedConversations(
    page,
    Array.from({ length: CONVERSATIONS }, (_, at) => ({ title: `Conversation ${at}`, daysAgo: at >> 3 })),
  );
  const start = (address: string, selector: string) => async () => {
    const ms = await timeLoad(page, address, selector);
    // What a start leaves for later must not fall in the next sample.
    await settle(page);
    await settle(page);
    return ms;
  };
  const starts = [
    start(emptySite.url, 'body:has(textarea) nav'),
    start(site.url, 'body:has(textarea) nav a[href^="#/c/"]'),
  ];
  // The browser keeps a script's compiled code only after some visits.
  await medians(3, ...starts);
  const [empty, full] = await medians(ROUNDS, ...starts);
  await emptySite.stop();
  record('Empty', empty, 'ms');
  record('With 5,000 conversations', full, 'ms');
  record('5,000 against empty', full / empty, '×', { atMost: 1.25 });
});
