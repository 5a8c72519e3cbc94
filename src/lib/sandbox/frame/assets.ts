import urls from 'virtual:sandbox-assets';
import type { Bytes } from '$lib/base/bytes';
import { TemporaryError } from '$lib/base/errors';

export function isAsset(name: string): boolean {
  return Object.hasOwn(urls, name);
}

/** Loads one of the files in scripts/sandbox-assets.ts. A sandboxed worker cannot fetch, so the page does it. */
export async function loadAsset(name: string): Promise<Bytes> {
  const url = urls[name];
  const response = url ? await fetch(url).catch(() => undefined) : undefined;
  if (!response?.ok) throw new TemporaryError(`${name} could not be loaded. Reload Easel while online.`);
  return new Uint8Array(await response.arrayBuffer());
}
