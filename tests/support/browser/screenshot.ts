import { mkdirSync, writeFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import UPNG from 'upng-js';

const IMAGES = new URL('../../../docs/images/', import.meta.url);

/** An interface has few colours, so a palette shrinks the file to about a third and looks the same. */
const COLOURS = 256;

/** Writes a page, or one part of it, to docs/images/<name>.png. */
export async function saveScreenshot(subject: Page | Locator, name: string) {
  const image = UPNG.decode(await subject.screenshot({ animations: 'disabled' }));
  const smaller = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS);
  mkdirSync(IMAGES, { recursive: true });
  writeFileSync(new URL(`${name}.png`, IMAGES), new Uint8Array(smaller));
}
