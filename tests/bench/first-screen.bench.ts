import { gzippedSize } from '../../scripts/first-screen.js';
import { test } from '../support/fixtures';
import { BUILD } from '../support/servers/app-server';
import { browserMemoryMb, heapMb, measure, median, record, timeLoad } from './measure';

const MOUNTED = 'main';

test('First screen', async ({ page }) => {
  record('Gzipped script and style', gzippedSize(BUILD) / 1000, 'kB', { atMost: 150 });
  record('First visit', await timeLoad(page, './', MOUNTED), 'ms');
  record('Heap', await heapMb(page), 'MB');
  if (process.platform === 'linux') record('All browser processes', await browserMemoryMb(page), 'MB');

  const visits = [];
  while (visits.length < 5) visits.push(await timeLoad(page, './', MOUNTED));
  record('Later visit, median of 5', median(visits), 'ms');

  const resizing = await measure(page, async () => {
    for (const width of [1100, 800, 390, 1440]) {
      await page.setViewportSize({ width, height: 900 });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  });
  record('From desktop to phone width and back, main thread', resizing.mainThreadMs, 'ms');
});
