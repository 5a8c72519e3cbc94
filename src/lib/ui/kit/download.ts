const KEPT_MS = 60_000;

/** Saves a file through the browser. */
export function download(name: string, content: Blob): void {
  // As opaque bytes, so that the address can never open as a page with the app's origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
