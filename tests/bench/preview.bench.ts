import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import { build } from 'vite';
import { callTools, test } from '../support/browser/scripts';
import { expect } from '../support/fixtures';
import { startSite } from '../support/servers/app-server';
import { medians, record, traced } from './measure';

const ROUNDS = 9;
const FOLDER = fileURLToPath(new URL('dashboard', import.meta.url));
/** The chart's own animation lasts 1.5 s, and must not run during the next sample. */
const REST_MS = 2500;
/** An agent's next edit may come while the chart still moves. */
const SOON_MS = 500;

/** Runs in every frame. Notes when an edit of the dashboard starts, and reports when its styled chart is painted. */
function watch() {
  const now = () => performance.timeOrigin + performance.now();
  // The clock starts when the app parses the call's arguments, just before it runs the tool.
  const { parse } = JSON;
  JSON.parse = (text, reviver) => {
    const version = /^{"path":.*"new_text":"version (\d+)/.exec(text)?.[1];
    if (version) (globalThis.writes ??= {})[version] ??= now();
    return parse(text, reviver);
  };
  // The version before covers the new one until then.
  new MutationObserver((changes) => {
    const removed = changes.flatMap(({ removedNodes }) => [...removedNodes]);
    if (removed.some((node) => node instanceof HTMLIFrameElement && node.inert))
      requestAnimationFrame(() => setTimeout(() => (globalThis.uncovered = now())));
  }).observe(document, { subtree: true, childList: true });

  const check = () => {
    const main = document.querySelector('main:has(.recharts-area)');
    if (!main || getComputedStyle(main).padding !== '24px') return void requestAnimationFrame(check);
    // A task queued during a frame runs after its paint.
    const title = main.querySelector('h1')?.textContent;
    setTimeout(() => globalThis.painted({ title, at: now(), sinceNavigation: performance.now() }));
  };
  new MutationObserver((_, observer) => {
    if (!document.querySelector('#root')) return;
    observer.disconnect();
    requestAnimationFrame(check);
  }).observe(document, { subtree: true, childList: true });
}

test('From an edit to the repainted dashboard', async ({ easel, model, page, context }, { outputDir }) => {
  await build({
    root: FOLDER,
    configFile: false,
    logLevel: 'error',
    plugins: [tailwindcss()],
    build: { outDir: outputDir },
  });
  const builtAhead = await startSite({ root: outputDir });

  let onpainted: (times: { title: string; at: number; sinceNavigation: number }) => void;
  const nextPaint = () => new Promise<Parameters<typeof onpainted>[0]>((resolve) => (onpainted = resolve));
  await context.exposeFunction('painted', (times) => onpainted(times));
  await context.addInitScript(watch);
  await page.reload();

  const content = readFileSync(`${FOLDER}/Dashboard.jsx`, 'utf8');
  const first = nextPaint();
  await callTools(easel, model, {
    name: 'open_canvas',
    arguments: { filename: 'Dashboard.jsx', language: 'jsx', content },
  });
  await easel.button('Preview').click();
  await first;
  const other = await context.newPage();

  async function load() {
    await other.bringToFront();
    await sleep(REST_MS);
    const painted = nextPaint();
    await other.goto(builtAhead.url, { waitUntil: 'commit' });
    const { sinceNavigation } = await painted;
    await other.goto('about:blank');
    return sinceNavigation;
  }

  let version = 0;
  async function editAfter(restMs: number) {
    await page.bringToFront();
    await sleep(restMs);
    const edits = [{ old_text: `version ${version}`, new_text: `version ${++version}` }];
    const painted = nextPaint();
    // The model's next answer waits, as a real one's does.
    model.reply({ toolCalls: [{ name: 'edit_file', arguments: { path: 'Dashboard.jsx', edits } }] }, () =>
      painted.then(() => 'Done.'),
    );
    const { title, at } = await traced(page, () => easel.send('Change the title').then(() => painted));
    expect(title).toBe(`Sales, version ${version}`);
    await easel.idle();
    const [written, uncovered] = await page.evaluate(
      (each) => [globalThis.writes[each], globalThis.uncovered],
      version,
    );
    return Math.max(at, uncovered) - written;
  }

  const [loadMs, editMs, nextEditMs] = await medians(
    ROUNDS,
    load,
    () => editAfter(REST_MS),
    () => editAfter(SOON_MS),
  );
  await builtAhead.stop();
  record(`Load the dashboard, built ahead, median of ${ROUNDS}`, loadMs, 'ms');
  record(`From an edit to its repainted preview, median of ${ROUNDS}`, editMs, 'ms');
  record('Edit against load', editMs / loadMs, 'times', { atMost: 2 });
  record('An edit soon after another, against load', nextEditMs / loadMs, 'times', { atMost: 2 });
});
