/** The page's line to the app. Messages wait until the app has handed over the port. */
const app = parent.parent;

const connected = new Promise<MessagePort>((resolve) => {
  addEventListener('message', (event) => {
    // The page's own frames post here too.
    if (event.source !== app) return;
    event.stopImmediatePropagation();
    if (event.ports[0]) resolve(event.ports[0]);
  });
});

export function send(message: object, transfer: Transferable[] = []): void {
  void connected.then((port) => port.postMessage(message, transfer));
}

/** Sends a message, and resolves with the app's answer. */
export function ask<Answer>(message: object): Promise<Answer> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    send(message, [port2]);
  });
}
