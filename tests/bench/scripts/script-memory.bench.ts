import { setTimeout as sleep } from 'node:timers/promises';
import { callTools, runBash, runPython, test } from '../../support/browser/scripts';
import { browserMemoryMb, record } from '../measure';

/** The browser takes a while to hand back what a closed worker held. */
const REST_MS = 5000;
const SAMPLE_MS = 200;

/** Each tries to take 3 GB. */
const SCRIPTS = {
  'Python’s variables': runPython('kept = []\nfor _ in range(60): kept.append(b"x" * 50_000_000)'),
  'Python’s /tmp': runPython('for n in range(60): open(f"/tmp/{n}", "wb").write(b"x" * 50_000_000)'),
  'Python’s workspace with many files': runPython(
    'for n in range(60): open(str(n), "wb").write(b"x" * 50_000_000)',
  ),
  'Python’s workspace with one file': runPython(
    'with open("large", "wb") as f:\n  for _ in range(60): f.write(b"x" * 50_000_000)',
  ),
  'Bash’s /tmp': runBash(
    'x=x; for n in {1..24}; do x=$x$x; done; echo $x > /tmp/0; for n in {1..180}; do cp /tmp/0 /tmp/$n || exit; done',
  ),
};

for (const [place, call] of Object.entries(SCRIPTS)) {
  test(`Fill ${place}`, async ({ easel, model, page }) => {
    test.info().skip(process.platform !== 'linux', 'It reads the memory of processes from /proc.');
    await callTools(easel, model, runPython('1'));
    const before = await browserMemoryMb(page);
    let [peak, running] = [before, true];
    const told = callTools(easel, model, call).finally(() => (running = false));
    for (; running; await sleep(SAMPLE_MS))
      peak = Math.max(peak, await browserMemoryMb(page, { collect: false }).catch(() => 0));
    await sleep(REST_MS);
    record('Growth at the peak', peak - before, 'MB');
    record('Growth afterwards', (await browserMemoryMb(page)) - before, 'MB', { atMost: 150 });
    test.expect(await told).toContain('reached its memory limit');
  });
}
