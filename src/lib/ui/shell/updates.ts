import { Signal, type Readable } from '$lib/base/signal';

const waiting = new Signal(false);
let registration: ServiceWorkerRegistration | undefined;

/** True once a newer version is stored whole. Nothing reloads until `applyUpdate` is called. */
export const updateWaiting: Readable<boolean> = waiting;

/** Reloads this tab into the newer version. Other tabs, and their runs, carry on with the one they have. */
export function applyUpdate(): void {
  // Another tab has already made the newer version the active one.
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  registration.waiting.postMessage('take-over');
}

/** Stores the app for offline use once the first screen is up, and watches for newer versions. */
export function keepOfflineCopy(): void {
  if (!('serviceWorker' in navigator)) return;
  navigator.serviceWorker.controller?.postMessage('page-started');

  let controlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (controlled) waiting.set(true);
    controlled = true;
  });

  whenIdle(() => {
    navigator.serviceWorker
      .register('./service-worker.js')
      .then(watch, (error: unknown) => console.warn('Easel could not be stored for offline use.', error));
  });
}

function watch(found: ServiceWorkerRegistration): void {
  registration = found;
  const check = (): void => {
    // The very first install is also `waiting` for a moment. It is an update only if another version is active.
    if (found.waiting && found.active) waiting.set(true);
  };
  const followInstall = (): void => found.installing?.addEventListener('statechange', check);
  check();
  followInstall();
  found.addEventListener('updatefound', followInstall);

  // Browsers look for a new version only on a page load, and an installed app can go weeks without one.
  document.addEventListener('visibilitychange', () => {
    // The check fails while offline, which needs no report.
    if (!document.hidden) found.update().catch(() => undefined);
  });
}

function whenIdle(task: () => void): void {
  // Safari has no idle callback.
  if ('requestIdleCallback' in globalThis) requestIdleCallback(task, { timeout: 3000 });
  else setTimeout(task, 1000);
}
