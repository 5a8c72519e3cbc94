import type { Unsubscribe } from '$lib/base/signal';

/** Carries messages that are not stored. A sender does not receive its own messages. */
export interface Channel<T> {
  post(message: T): void;
  listen(listener: (message: T) => void): Unsubscribe;
}

export function openTabChannel<T>(name: string): Channel<T> {
  const channel = new BroadcastChannel(name);
  return {
    post: (message) => channel.postMessage(message),
    listen(listener) {
      const hear = (event: MessageEvent<T>): void => listener(event.data);
      channel.addEventListener('message', hear);
      return () => channel.removeEventListener('message', hear);
    },
  };
}
