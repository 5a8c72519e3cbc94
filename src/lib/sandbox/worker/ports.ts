/** Waits for two ports, one to serve this worker's API and one to call the page, and then reports that it has started. */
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
