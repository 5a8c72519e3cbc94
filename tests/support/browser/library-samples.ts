import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { filesDrawer } from './files';

export function consoleErrors(page: Page): Locator {
  return page.getByRole('log', { name: 'Console' }).locator('[data-level=error]');
}

/** Runs a file, which is in tests/fixtures/libraries unless its text is given, and returns its frame. */
export async function runSample(
  page: Page,
  path: string,
  text = readFileSync(`tests/fixtures/libraries/${path}`, 'utf8'),
): Promise<FrameLocator> {
  const files = filesDrawer(page);
  const name = basename(path);
  await page.goto('./');
  await files.open();
  await files.upload({ [name]: text });
  await files.view(name);
  await files.canvas.getByRole('button', { name: 'Run page' }).click();
  // Firefox cannot seal the frame, so it asks before it starts an uploaded page.
  if (page.context().browser()?.browserType().name() === 'firefox')
    await files.canvas.getByRole('button', { name: 'Allow network' }).click();
  return page.frameLocator('iframe[title^="Preview of"]').frameLocator('iframe');
}
