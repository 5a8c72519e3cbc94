// Runs before a previewed page, as its text, and again in each frame that the page nests.
// It closes the routes that no content policy governs: WebRTC, and the connections that a browser opens ahead of need.
// It shares the page's globals, so a page that sets out to undo it can. Only a sealed frame is a boundary.
(() => {
  const script = document.currentScript;
  const sealed = 'sealed' in script.dataset;
  const source = script.outerHTML.replace(/nonce="[^"]*"/, `nonce="${script.nonce}" data-nested`);
  script.remove();

  // A preview's frame may open the browser's dialogs. runtime/dialogs.ts rations three of them, and the rest stay shut.
  window.print = () => {};
  if ('nested' in script.dataset)
    Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null });
  // The page still hears that it is closing, by an event with which it cannot hold the user back.
  addEventListener(
    'beforeunload',
    (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      dispatchEvent(new Event('beforeunload'));
    },
    true,
  );

  /** Passes the arguments of a method or a setter through `change`. */
  function filter(owner, name, change) {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    const kind = property?.set ? 'set' : 'value';
    const original = property?.[kind];
    if (!original) return;
    function filtered(...values) {
      return original.apply(this, change(values, this));
    }
    Object.defineProperty(owner, name, { ...property, [kind]: filtered });
  }

  // Of two attributes with one name the first counts, however the second is spelt.
  const withoutHints = (html) =>
    String(html ?? '').replace(/<link(?=[\s/]([^>]*))/gi, (tag, rest) =>
      /stylesheet/i.test(rest) ? `${tag} rel=stylesheet ` : `${tag} rel=none `,
    );

  // In a sealed frame too: Chromium stops WebRTC in a nested frame by ending the process of all isolated frames.
  delete window.RTCPeerConnection;
  delete window.webkitRTCPeerConnection;

  // A nested frame has globals of its own. It loads in a later task than this observer runs, so it can be given this script first.
  const guarded = new WeakMap();
  function guardFrame(frame) {
    const html = frame.getAttribute('srcdoc');
    if (html === null || html === guarded.get(frame)) return;
    guarded.set(frame, source + (sealed ? html : withoutHints(html)));
    frame.setAttribute('srcdoc', guarded.get(frame));
  }
  function guardFrames(root) {
    if (root.localName === 'iframe') guardFrame(root);
    if (root.shadowRoot) watch(root.shadowRoot);
    for (const child of root.children ?? []) guardFrames(child);
  }
  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      for (const node of type === 'attributes' ? [target] : addedNodes) guardFrames(node);
  });
  function watch(root) {
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ['srcdoc'] });
    guardFrames(root);
    return root;
  }
  watch(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return watch(attachShadow.call(this, options));
  };
  if (sealed) return;

  // A link connects as soon as it is in the page, so these stop it from becoming a hint in the first place.
  const notHint = (rel) => String(rel).replace(/preconnect|dns-prefetch/gi, 'none');
  const at = (index, change) => (values) =>
    values.map((value, each) => (each === index ? change(value) : value));
  const isRel = (name) => /^rel$/i.test(name);
  filter(HTMLLinkElement.prototype, 'rel', at(0, notHint));
  filter(Element.prototype, 'setAttribute', (values) => (isRel(values[0]) ? at(1, notHint)(values) : values));
  filter(Element.prototype, 'setAttributeNS', (values) =>
    isRel(values[1]) ? at(2, notHint)(values) : values,
  );
  filter(Attr.prototype, 'value', (values, { name }) => (isRel(name) ? values.map(notHint) : values));

  const relLists = new WeakSet();
  const relList = Object.getOwnPropertyDescriptor(HTMLLinkElement.prototype, 'relList');
  Object.defineProperty(HTMLLinkElement.prototype, 'relList', {
    get() {
      relLists.add(relList.get.call(this));
      return relList.get.call(this);
    },
    set(rel) {
      this.rel = rel;
    },
  });
  for (const name of ['add', 'toggle', 'replace', 'value']) {
    filter(DOMTokenList.prototype, name, (values, list) =>
      relLists.has(list)
        ? values.map((value) => (typeof value === 'boolean' ? value : notHint(value)))
        : values,
    );
  }

  for (const owner of [Element.prototype, ShadowRoot.prototype])
    for (const name of ['innerHTML', 'outerHTML', 'setHTMLUnsafe']) filter(owner, name, at(0, withoutHints));
  filter(Element.prototype, 'insertAdjacentHTML', at(1, withoutHints));
  filter(Range.prototype, 'createContextualFragment', at(0, withoutHints));
  filter(Document, 'parseHTMLUnsafe', at(0, withoutHints));
  filter(DOMParser.prototype, 'parseFromString', ([text, type]) => [
    type === 'text/html' ? withoutHints(text) : text,
    type,
  ]);
  for (const name of ['write', 'writeln'])
    filter(Document.prototype, name, (parts) => [withoutHints(parts.join(''))]);

  // A browser may connect for a form or a pressed link before the policy refuses to go there.
  HTMLFormElement.prototype.submit = () => {};
  addEventListener('submit', (event) => event.target.method === 'dialog' || event.preventDefault());
  addEventListener('mousedown', (event) => event.target.closest?.('a[href*="//"]') && event.preventDefault());
})();
