import { readFileSync } from 'node:fs';
import { test, type Page } from '@playwright/test';

export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** Adds a row to the table. */
export function record(
  name: string,
  value: number,
  unit: string,
  target: Pick<Figure, 'atMost' | 'atLeast'> = {},
) {
  test
    .info()
    .annotations.push({ type: 'figure', description: JSON.stringify({ name, value, unit, ...target }) });
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * What `work` costs a page, which must stay loaded meanwhile. `mainThreadMs` is CPU time, so other programs
 * disturb it least. `longestTaskMs` is 0 when no task reached 50 ms.
 */
export async function measure(page: Page, work: () => Promise<unknown>) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000;
  };
  const watcher = await page.evaluateHandle(watchPage);
  const before = await busyMs();
  await work();
  const mainThreadMs = (await busyMs()) - before;
  const seen = await watcher.evaluate((stop) => stop());
  await devtools.detach();
  return { mainThreadMs, ...seen };
}

/** Runs in the page. Counts only frames that follow a change to the document, so it causes none itself. */
function watchPage() {
  const start = performance.now();
  const tasks: PerformanceEntry[] = [];
  const longTasks = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  longTasks.observe({ type: 'longtask' });

  let paints = 0;
  const changes = new MutationObserver(() => {
    changes.disconnect();
    requestAnimationFrame(() => {
      paints++;
      if (watching) watchChanges();
    });
  });
  const watchChanges = () =>
    changes.observe(document, { subtree: true, childList: true, characterData: true });
  let watching = true;
  watchChanges();

  return () => {
    const wallMs = performance.now() - start;
    const durations = [...tasks, ...longTasks.takeRecords()].map((task) => task.duration);
    watching = false;
    longTasks.disconnect();
    changes.disconnect();
    return { wallMs, longestTaskMs: Math.max(0, ...durations), paintsPerSecond: (paints * 1000) / wallMs };
  };
}

/** Loads an address afresh. Gives the milliseconds until a frame with the CSS selector in it is painted. */
export async function timeLoad(page: Page, address: string, selector: string) {
  await page.goto('about:blank');
  await page.goto(address, { waitUntil: 'commit' });
  return page.evaluate(async (selector) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    // A task queued during a frame runs after its paint.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }, selector);
}

/** Megabytes of the page's JavaScript heap that survive a collection. */
export async function heapMb(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return usedSize / 1e6;
}

/** Megabytes held by all the browser's processes, with shared pages counted once. Needs Linux. */
export async function browserMemoryMb(page: Page, { collect = true } = {}) {
  if (collect) await page.requestGC();
  const devtools = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  const kibibytes = processInfo.map(({ id }) =>
    /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8')),
  );
  return (kibibytes.reduce((sum, match) => sum + Number(match?.[1] ?? 0), 0) * 1024) / 1e6;
}
