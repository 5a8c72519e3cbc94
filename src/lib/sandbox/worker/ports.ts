/** Waits for the port on which this worker serves and the port of its host, then reports that it runs. */
export function receivePorts(serve: (api: MessagePort, host: MessagePort) => void): void {
  addEventListener(
    'message',
    ({ ports: [api, host] }) => {
      if (!api || !host) return;
      serve(api, host);
      postMessage('started');
    },
    { once: true },
  );
}
