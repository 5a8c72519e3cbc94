import { test } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import UPNG from 'upng-js';

function pixelsOf(png: Buffer) {
  const picture = UPNG.decode(png);
  return { size: [picture.width, picture.height], bytes: new Uint8Array(UPNG.toRGBA8(picture)[0]) };
}

/** The share of pixels that clearly differ between two PNG files, or 1 if their sizes do. Both are kept with the test's results. */
export async function differenceOf(name: string, first: Buffer, second: Buffer): Promise<number> {
  for (const [index, png] of [first, second].entries())
    await writeFile(test.info().outputPath(`${name}-${index + 1}.png`), png);
  const [a, b] = [pixelsOf(first), pixelsOf(second)];
  if (String(a.size) !== String(b.size)) return 1;
  let differing = 0;
  for (let at = 0; at < a.bytes.length; at += 4)
    if ([0, 1, 2].some((colour) => Math.abs(a.bytes[at + colour] - b.bytes[at + colour]) > 32)) differing++;
  return differing / (a.bytes.length / 4);
}
