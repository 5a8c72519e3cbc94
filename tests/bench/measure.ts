import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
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

/** The median of each sampler. They take turns, so that a change in the machine's load reaches all alike. */
export async function medians(rounds: number, ...samplers: (() => Promise<number>)[]) {
  const samples = samplers.map((): number[] => []);
  for (let round = 0; round < (process.env.TRACE ? 1 : rounds); round++) {
    for (const [at, sample] of samplers.entries()) samples[at].push(await sample());
  }
  return samples.map(median);
}

const TRACED = [
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-v8.cpu_profiler',
];
let traces = 0;

/** With `TRACE=1`, saves a profile of `work` that the browser's Performance panel opens. It slows the work. */
export async function traced<T>(page: Page, work: () => Promise<T>) {
  if (!process.env.TRACE) return work();
  const browser = page.context().browser()!;
  const path = test.info().outputPath(`trace-${++traces}.json`);
  await browser.startTracing(page, { path, categories: [...TRACED, 'v8.execute', 'blink.user_timing'] });
  return work().finally(() => browser.stopTracing());
}

async function watchMainThread(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000;
  };
  return { busyMs, stop: () => devtools.detach() };
}

/** Waits for half a second in which the page's main thread is all but idle. */
export async function settle(page: Page) {
  const { busyMs, stop } = await watchMainThread(page);
  for (let before = -Infinity, after = await busyMs(); after - before > 25;) {
    await sleep(500);
    [before, after] = [after, await busyMs()];
  }
  await stop();
}

/**
 * What `work` costs a page, which must stay loaded meanwhile. `mainThreadMs` is CPU time, so other programs
 * disturb it least. `longestTaskMs` is 0 when no task reached 50 ms.
 */
export function measure(page: Page, work: () => Promise<unknown>) {
  return traced(page, async () => {
    const { busyMs, stop } = await watchMainThread(page);
    const watcher = await page.evaluateHandle(watchPage);
    const before = await busyMs();
    await work();
    const mainThreadMs = (await busyMs()) - before;
    const seen = await watcher.evaluate((end) => end());
    await stop();
    return { mainThreadMs, ...seen };
  });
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
  return traced(page, async () => {
    await page.goto(address, { waitUntil: 'commit' });
    return page.evaluate(async (selector) => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      // A task queued during a frame runs after its paint.
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now();
    }, selector);
  });
}

/** Clicks `link`. Gives the milliseconds until a frame is painted with the last `message`, holding `text`, in view. */
export function timeOpening(page: Page, wanted: { link: string; message: string; text: string }) {
  return traced(page, () =>
    page.evaluate(async ({ link, message, text }) => {
      const shown = () => {
        const last = [...document.querySelectorAll(message)].at(-1);
        if (!last?.textContent.includes(text) || !last.checkVisibility({ visibilityProperty: true }))
          return false;
        const { top, bottom } = last.getBoundingClientRect();
        return top < innerHeight && bottom > 0;
      };
      const start = performance.now();
      document.querySelector<HTMLElement>(link)!.click();
      do await new Promise(requestAnimationFrame);
      while (!shown());
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    }, wanted),
  );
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
