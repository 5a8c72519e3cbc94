// Runs first in every previewed page, as its text. It tells the app what goes wrong, and stands in for what the sandbox lacks.
(() => {
  const connected = new Promise((resolve) => {
    const connect = (event) => {
      event.stopImmediatePropagation();
      resolve(event.ports[0]);
    };
    addEventListener('message', connect, { once: true });
  });
  const send = (message, transfer) => connected.then((port) => port.postMessage(message, transfer));

  let errorsLeft = 100;
  const report = (error) => errorsLeft-- > 0 && send({ error });

  addEventListener('error', ({ message, filename, lineno }) => {
    const name = /^data:[^,]*;name=([^;,]+)/.exec(filename)?.[1];
    report(name ? `${message} (${decodeURIComponent(name)}, line ${lineno})` : message);
  });
  addEventListener('unhandledrejection', ({ reason }) => report(`Uncaught (in promise) ${reason}`));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => send({ blocked: blockedURI }));
  console.error = (...parts) => report(parts.join(' '));

  addEventListener('click', (event) => {
    const href = event.target.closest?.('a[href]')?.getAttribute('href');
    if (!href || event.defaultPrevented || /^(#|javascript:)/.test(href)) return;
    event.preventDefault();
    send({ open: href });
  });

  const fetchRemote = fetch;
  window.fetch = (input, options) => {
    if (typeof input !== 'string' || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(input))
      return fetchRemote(input, options);
    const { port1, port2 } = new MessageChannel();
    send({ read: input }, [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(new Response(data, { status: data ? 200 : 404 }));
    });
  };

  // The real ones throw in an opaque origin. These last as long as the page.
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, item) => void items.set(String(key), String(item)),
      removeItem: (key) => void items.delete(String(key)),
      clear: () => items.clear(),
      key: (index) => [...items.keys()][index] ?? null,
      get length() {
        return items.size;
      },
    };
    Object.defineProperty(window, name, { value });
  }

  // No content policy governs these.
  delete window.RTCPeerConnection;
  delete window.webkitRTCPeerConnection;
})();
