/** What a spare frame runs while it waits for a page. None of it comes from the page, or changes what the page does. */
import type { PageScripts } from '../messages';
import { dataBlock, LOADER } from './loader';

/** These do nothing to the page as they start, so a spare frame may start them. It only compiles the others. */
const INERT = /^(react|react-dom|recharts|lucide-react|@\/components\/ui\/.*)$/;
const NO_SCRIPTS: PageScripts = { modules: {}, classic: {}, aliases: {}, inline: {} };

const PRELOAD = `for (const href of Object.values(window[Symbol.for('easel.scripts')].addresses))
  document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));`;

/*
 * A browser compiles each function when it is first called, which is most of the time of a first render. So the frame
 * renders samples. They go into a document of their own, because React marks a document as having its listeners.
 */
const RENDER = `import { createElement as h, useEffect, useMemo, useState } from 'react';
import { createRoot, flushSync } from 'react-dom';
function render(element) {
  const root = createRoot(document.implementation.createHTMLDocument().body);
  flushSync(() => root.render(element));
  root.unmount();
}
render(h(() => {
  const [value, setValue] = useState('');
  useEffect(() => setValue('a'), []);
  return useMemo(() => h('input', { value, onChange() {}, className: 'a', style: { width: 1 } }), [value]);
}));`;

/** Recharts remembers the size of each label, so these have a sign that a page's lack. */
const CHART = `import * as charts from 'recharts';
const tickFormatter = (value) => '\\ue000' + value;
const data = Array.from({ length: 12 }, (_, x) => ({ x, y: x * x }));
for (const kind of ['Area', 'Bar', 'Line'])
  render(h(charts[kind + 'Chart'], { width: 600, height: 300, data },
    h(charts.CartesianGrid), h(charts.XAxis, { dataKey: 'x', tickFormatter }), h(charts.YAxis, { tickFormatter }),
    h(charts.Tooltip), h(charts.Legend), h(charts[kind], { dataKey: 'y', type: 'monotone' })));`;

/** Tailwind makes its rules for these ahead. */
const CLASSES = `flex grid grid-cols-2 items-center justify-between gap-4 space-y-4 mx-auto mt-2 p-4 px-3 py-2 w-full h-4
  max-w-6xl min-h-screen rounded-lg border shadow bg-white bg-gray-50 text-sm text-gray-500 font-bold transition
  hover:bg-gray-100 focus:ring-2 md:grid-cols-2`;

/** `head` starts Tailwind, and `block` holds the code of the libraries. */
export function warmUpFor(libraries: string[], head: string, block: string): string {
  const usesReact = libraries.includes('react') && libraries.includes('react-dom');
  const code = [
    ...libraries.filter((name) => INERT.test(name)).map((name) => `import "${name}";`),
    PRELOAD,
    usesReact ? RENDER : '',
    usesReact && libraries.includes('recharts') ? CHART : '',
  ].join('\n');
  const start = `<script type="module">${code}</script>`;
  return `${head}${block}${dataBlock(NO_SCRIPTS)}${LOADER}${start}<body class="${CLASSES}">`;
}
