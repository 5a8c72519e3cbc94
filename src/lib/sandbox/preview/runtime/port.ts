/** The page's line to the app. The other end is `../connection.ts`. */
import { EXTENSION_EVENT, type Message } from '../messages';

const { port1: port, port2: appPort } = new MessageChannel();

/** Hands the app its end at once, so that a page which is still loading can already ask for files. */
export function connect(token: string): void {
  const app = parent.parent;
  addEventListener('message', (event) => {
    // The page's own frames post here too.
    if (event.source === app) event.stopImmediatePropagation();
  });
  onMessage(({ extension }, ports) => {
    if (extension) dispatchEvent(new MessageEvent(EXTENSION_EVENT, { ports: [...ports] }));
  });
  port.start();
  app.postMessage({ token }, '*', [appPort]);
}

export function send(message: object, transfer: Transferable[] = []): void {
  port.postMessage(message, transfer);
}

/** Sends a message, and resolves with the app's answer. */
export function ask<Answer>(message: object): Promise<Answer> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    send(message, [port2]);
  });
}

/** Listens to what the app posts, as with `LivePage.post`. */
export function onMessage(listener: (message: Message, ports: readonly MessagePort[]) => void): void {
  port.addEventListener('message', ({ data, ports }: MessageEvent<Message>) => listener(data, ports));
}
