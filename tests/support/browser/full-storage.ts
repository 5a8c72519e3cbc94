import type { Page } from '@playwright/test';

/** Chromium heeds a quota only if it is set before the origin's first write. Resolves to what lifts it. */
export async function limitStorage(page: Page, address: string) {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(address);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
  return () => devtools.send('Storage.overrideQuotaForOrigin', { origin });
}

/** Uses up what the limit leaves, to the last byte. */
export function fillStorage(page: Page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open('ballast');
    opening.onupgradeneeded = () => opening.result.createObjectStore('bytes', { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    for (let size = 32_768; size >= 1;) {
      const write = opening.result.transaction('bytes', 'readwrite');
      write.objectStore('bytes').add(crypto.getRandomValues(new Uint8Array(size)));
      const { type } = await new Promise<Event>((resolve) => (write.oncomplete = write.onabort = resolve));
      if (type === 'abort') size >>= 3;
    }
  });
}
