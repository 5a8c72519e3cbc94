import type { RuntimeSettings, StorageName } from '../messages';
import { provideArtifactStorage } from '../stand-ins/artifact-storage';
import { provideStorage } from '../stand-ins/storage';
import type { StorageChange } from '../storage-items';
import { onMessage, send } from './port';

const unsent: Record<StorageName, Map<string, string | null>> = {
  localStorage: new Map(),
  sessionStorage: new Map(),
};

/** Gives the page its storage, which the app keeps for it. */
export function keepStorage(items: RuntimeSettings['items']): void {
  const provide = (name: StorageName): ((changes: StorageChange[]) => void) =>
    provideStorage(name, items[name], (change) => {
      if (unsent[name].size === 0) queueMicrotask(sendWrites);
      unsent[name].set(...change);
    });
  const receive = provide('localStorage');
  provide('sessionStorage');
  provideArtifactStorage();
  onMessage(({ stored }) => stored && receive(stored as StorageChange[]));

  // A frame that is removed gets no `beforeunload`, in which many pages save.
  addEventListener('pagehide', () => dispatchEvent(new Event('beforeunload')));
  addEventListener('pagehide', takeLeave);
  addEventListener('DOMContentLoaded', () => {
    // Added again, it follows the page's own listeners.
    removeEventListener('pagehide', takeLeave);
    addEventListener('pagehide', takeLeave);
  });
}

function takeLeave({ persisted }: PageTransitionEvent): void {
  sendWrites();
  if (!persisted) send({ gone: true });
}

/** Sends the writes of one task as one message. */
export function sendWrites(): void {
  for (const [name, changes] of Object.entries(unsent)) {
    if (changes.size > 0) send({ [name]: [...changes] });
    changes.clear();
  }
}
