/** Tailwind inside a page. It styles each class as it appears, before the browser paints, so names made by a script work. */
import { createCompiler, type Compiler, type Setup } from './compiler';

/** A style sheet that a script imports has no type, and is known by its directives. */
const DIRECTIVE = /@(apply|tailwind|theme|utility|custom-variant)\b/;

let isStarted = false;

export function start(setup: Setup): void {
  if (isStarted) return;
  isStarted = true;

  const sheet = document.createElement('style');
  const classes = new Set<string>();
  let config: object = {};
  let compiled: { config: object; css: string; compiler: Promise<Compiler> } | undefined;
  let written = '';

  async function update(): Promise<void> {
    // The head may still bring a configuration, and there is nothing to style yet.
    if (!document.body) return;
    const css = [...document.querySelectorAll('style')]
      .filter((style) => style !== sheet && isForTailwind(style))
      .map(({ textContent }) => textContent)
      .join('\n');
    if (compiled?.config !== config || compiled.css !== css) {
      const compiler = createCompiler(setup, config, css).catch((error: Error) => {
        console.error(`Tailwind: ${error.message}`);
        return createCompiler(setup, {}, '');
      });
      compiled = { config, css, compiler };
    }
    const current = compiled;
    const compiler = await current.compiler;
    if (current !== compiled) return;
    const output = compiler([...classes]);
    if (output !== written) sheet.textContent = written = output;
    if (!sheet.isConnected) document.head.append(sheet);
  }

  function collect(root: Element, deep: boolean): void {
    for (const element of deep ? [root, ...root.querySelectorAll('[class]')] : [root])
      for (const name of element.classList) classes.add(name);
  }

  new MutationObserver((records) => {
    const known = classes.size;
    let hasNewStyle = false;
    for (const { type, target, addedNodes } of records) {
      if (type === 'attributes') collect(target as Element, false);
      hasNewStyle ||= target instanceof HTMLStyleElement && target !== sheet;
      for (const node of addedNodes) {
        if (!(node instanceof Element) || node === sheet) continue;
        collect(node, true);
        hasNewStyle ||= node.matches('style') || node.querySelector('style') !== null;
      }
    }
    if (classes.size > known || hasNewStyle || !sheet.isConnected) void update();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['class'] });

  const tailwind = {
    get config(): object {
      return config;
    },
    set config(value) {
      config = value;
      void update();
    },
  };
  // A page may set its configuration before it loads Tailwind.
  config = (self as { tailwind?: { config?: object } }).tailwind?.config ?? config;
  Object.assign(self, { tailwind });
  collect(document.documentElement, true);
  void update();
}

function isForTailwind({ type, textContent }: HTMLStyleElement): boolean {
  return type === 'text/tailwindcss' || DIRECTIVE.test(textContent);
}
