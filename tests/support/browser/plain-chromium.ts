import { chromium, test, type BrowserContext } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';

/** Runs Chromium as a user does. Playwright's own launch keeps every tab in front, and turns off the throttling of the others. */
export async function withPlainChromium(use: (context: BrowserContext) => Promise<void>) {
  const { executablePath, args = [] } = test.info().project.use.launchOptions!;
  const profile = test.info().outputPath('profile');
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${profile}`];
  const child = spawn(executablePath ?? chromium.executablePath(), [...args, ...flags, 'about:blank']);
  const ended = once(child, 'exit');
  try {
    const address = await new Promise<string>((resolve) =>
      createInterface(child.stderr).on(
        'line',
        (line) => line.includes('ws://') && resolve(/ws:\S+/.exec(line)![0]),
      ),
    );
    const browser = await chromium.connectOverCDP(address, { noDefaults: true });
    await use(browser.contexts()[0]);
  } finally {
    child.kill();
    await ended;
    await rm(profile, { recursive: true, maxRetries: 5 });
  }
}
