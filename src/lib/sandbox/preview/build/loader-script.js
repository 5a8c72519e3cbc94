// Runs before a page's own scripts, as its text. It turns the two blocks of JSON before it, the libraries and the
// page's own scripts, into an import map, and leaves runtime/locate.ts the means to trace an error.
(() => {
  const loader = document.currentScript;
  const blocks = [loader.previousElementSibling.previousElementSibling, loader.previousElementSibling];
  const [libraries, { modules, classic, aliases, inline }] = blocks.map(({ text }) => JSON.parse(text));

  // A data address of a megabyte is slow to parse and to compare, but WebKit cannot import a blob in an opaque origin.
  const addressOf = (name, code) =>
    navigator.vendor.startsWith('Apple')
      ? `data:text/javascript;name=${encodeURIComponent(name)};charset=utf-8,${encodeURIComponent(code.toWellFormed())}`
      : URL.createObjectURL(new Blob([code, `\n//# sourceURL=${name}`], { type: 'text/javascript' }));

  const imports = {};
  for (const [name, code] of Object.entries(libraries)) imports[name] = addressOf(`library:${name}`, code);
  for (const [name, { code }] of Object.entries(modules)) imports[name] = addressOf(name, code);
  // A spare frame has its libraries from an earlier run of this script.
  const addresses = { ...window[Symbol.for('easel.scripts')]?.addresses, ...imports };
  const scripts = { ...classic, ...modules };
  window[Symbol.for('easel.scripts')] = {
    scripts,
    addresses,
    inline,
    loaderStack: new Error().stack,
  };

  for (const [specifier, target] of Object.entries(aliases))
    if (!addresses[specifier]) imports[specifier] = addresses[target] ?? target;
  const map = Object.assign(document.createElement('script'), {
    type: 'importmap',
    text: JSON.stringify({ imports }),
  });
  loader.replaceWith(map);
  for (const block of blocks) block.remove();
})();
