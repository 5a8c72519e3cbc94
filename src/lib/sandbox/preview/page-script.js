// Runs first in every previewed page, as its text. It tells the app what goes wrong, and stands in for what the sandbox lacks.
(() => {
  const app = parent.parent;
  const connected = new Promise((resolve) => {
    const connect = (event) => {
      // The page's own frames post here too.
      if (event.source !== app) return;
      event.stopImmediatePropagation();
      resolve(event.ports[0]);
    };
    addEventListener('message', connect);
  });
  const send = (message, transfer) => connected.then((port) => port.postMessage(message, transfer));

  let errorsLeft = 100;
  const report = (error) => errorsLeft-- > 0 && send({ error });

  addEventListener('error', ({ message, filename, lineno }) => {
    const name = /^data:[^,]*;name=([^;,]+)/.exec(filename)?.[1];
    report(name ? `${message} (${decodeURIComponent(name)}, line ${lineno})` : message);
  });
  addEventListener('unhandledrejection', ({ reason }) => report(`Uncaught (in promise) ${reason}`));
  // The relay has a second policy, which stops nothing and reports every request (bin/relay.js).
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective, disposition }) =>
    send({ [disposition === 'report' ? 'requested' : 'blocked']: blockedURI, directive: effectiveDirective }),
  );
  console.error = (...parts) => report(parts.join(' '));

  addEventListener('click', (event) => {
    const href = event.target.closest?.('a[href]')?.getAttribute('href');
    if (!href || event.defaultPrevented || /^(#|javascript:)/.test(href)) return;
    event.preventDefault();
    send({ open: href });
  });

  const ask = (message) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      send(message, [port2]);
    });

  // The page may load these exact addresses, and no more of their hosts. The app fetches them, so that nothing is added.
  const addresses = JSON.parse(decodeURIComponent(document.currentScript.dataset.addresses));
  const exactAddress = (url, method = 'GET') => {
    const address = URL.parse(url)?.href.split('#')[0];
    return method.toUpperCase() === 'GET' && addresses.includes(address) ? address : undefined;
  };
  // Libraries add these unasked. A request that lost any other header would fail with no question, so it goes to the policy.
  const isOptional = (header) => /^(accept|content-type)$/i.test(header);
  const download = async (address) => {
    const { body, failure, ...init } = await ask({ download: address });
    if (failure) throw new TypeError(failure);
    return new Response(body.length > 0 ? body : null, init);
  };

  const fetchRemote = fetch;
  window.fetch = async (input, options) => {
    const address = exactAddress(input?.url ?? input, options?.method ?? input?.method);
    if (address && [...new Headers(options?.headers ?? input.headers).keys()].every(isOptional))
      return download(address);
    if (typeof input !== 'string' || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(input))
      return fetchRemote(input, options);
    const file = await ask({ read: input });
    return new Response(file, { status: file ? 200 : 404 });
  };

  if (addresses.length > 0) {
    const { open, setRequestHeader, send: sendRequest } = XMLHttpRequest.prototype;
    const opened = new WeakMap();
    XMLHttpRequest.prototype.open = function (method, url, ...rest) {
      opened.set(this, rest[0] === false ? undefined : exactAddress(url, method));
      open.call(this, method, url, ...rest);
    };
    XMLHttpRequest.prototype.setRequestHeader = function (name, value) {
      if (!isOptional(name)) opened.delete(this);
      setRequestHeader.call(this, name, value);
    };
    XMLHttpRequest.prototype.send = function (body) {
      if (!opened.get(this)) return sendRequest.call(this, body);
      // After a failure the request goes on to its own address, where the policy makes it fail too.
      download(opened.get(this))
        .then(
          async (response) =>
            response.ok && open.call(this, 'GET', URL.createObjectURL(await response.blob())),
        )
        .finally(() => sendRequest.call(this))
        .catch(() => {});
    };
  }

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
})();
