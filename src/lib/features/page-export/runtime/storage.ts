import { provideArtifactStorage } from '$lib/sandbox/preview/stand-ins/artifact-storage';
import { provideStorage } from '$lib/sandbox/preview/stand-ins/storage';

/** Chromium gives all files on a disk one `localStorage`. The page sees only the keys that begin with its own prefix. */
export function keepStorage(site: string): void {
  const prefix = `easel-page:${site}:`;
  const real = realStorage();
  const items = Object.entries<string>(real ?? {})
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]): [string, string] => [key.slice(prefix.length), value]);
  const receive = provideStorage('localStorage', items, ([key, value]) =>
    value === null ? real?.removeItem(prefix + key) : real?.setItem(prefix + key, value),
  );
  provideArtifactStorage();

  addEventListener('storage', (event) => {
    const { storageArea, key, newValue } = event;
    if (storageArea !== real) return;
    event.stopImmediatePropagation();
    if (key?.startsWith(prefix)) receive([[key.slice(prefix.length), newValue]]);
  });
}

/** There is none where the file is shown in a sandbox, or the browser blocks site data. */
function realStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
