/**
 * A tab-only API key is in that tab's sessionStorage, so a tab that redacts an export has to ask the others for theirs.
 */
import { Signal, until } from '$lib/base/signal';
import type { Store } from '../store';

const TOPIC = 'tab-keys';
/** A tab that the browser has frozen never answers. */
const ANSWER_TIMEOUT_MS = 2000;

type Message = 'ask' | { keys: string[] };

const answering = new WeakSet<Store>();

function ownKeys(): string[] {
  const stored = Object.entries((globalThis.sessionStorage ?? {}) as Record<string, string>);
  return stored.flatMap(([slot, record]) => (slot.startsWith('key/') ? record : []));
}

/**
 * Call it in a tab that has a tab-only key. It holds a shared lock, from which others count how many answers to wait
 * for.
 */
export function answerForTabKeys(store: Store): void {
  if (answering.has(store)) return;
  answering.add(store);
  const channel = store.channel<Message>(TOPIC);
  channel.listen((message) => message === 'ask' && channel.post({ keys: ownKeys() }));
  void navigator.locks.request(store.lockName(TOPIC), { mode: 'shared' }, () => new Promise(() => undefined));
}

/** Returns the key records of this tab and all others, each as JSON. */
export async function keysOfAllTabs(store: Store): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  const awaited = new Signal(held.filter(({ name }) => name === store.lockName(TOPIC)).length);
  const keys = ownKeys();
  if (awaited.value === 0) return keys;
  const channel = store.channel<Message>(TOPIC);
  const stopListening = channel.listen((message) => {
    if (message === 'ask') return;
    keys.push(...message.keys);
    awaited.set(awaited.value - 1);
  });
  channel.post('ask');
  const timer = setTimeout(() => awaited.set(0), ANSWER_TIMEOUT_MS);
  await until(awaited, (count) => count <= 0);
  clearTimeout(timer);
  stopListening();
  return keys;
}
