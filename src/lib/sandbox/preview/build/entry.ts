/** The page around a .jsx or .tsx file. */
import type { Script } from './compile';

/** The name under which a file without a default export gives up its component. */
const CHOSEN = '__component';

export interface Entry {
  /** The id of the element that it renders into. */
  container: string;
  /** Code to add to the file. */
  suffix: string;
  /** The module that starts the app, given the file's import name. */
  start(name: string): string;
}

/** How to show the file, or else why it cannot be shown. */
export function entryOf({ mountsInto, hasDefaultExport, unusedComponents }: Script): Entry | string {
  if (mountsInto) {
    // Earlier lookups may be of elements that the app renders.
    const container = mountsInto.findLast((id) => /^[\w-]+$/.test(id)) ?? 'root';
    return { container, suffix: '', start: (name) => `import ${JSON.stringify(name)};` };
  }
  if (hasDefaultExport) return { container: 'root', suffix: '', start: (name) => mounting(name, 'default') };

  const only =
    unusedComponents.length === 1 ? unusedComponents[0] : unusedComponents.find((name) => name === 'App');
  if (!only)
    return `This file has no default export to show. Add one, as in: export default ${unusedComponents.at(-1) ?? 'function App() { … }'}`;
  return {
    container: 'root',
    suffix: `export { ${only} as ${CHOSEN} };`,
    start: (name) => mounting(name, CHOSEN),
  };
}

function mounting(name: string, exported: string): string {
  return `import { createElement, isValidElement } from 'react';
import { createRoot } from 'react-dom';
import { ${exported} as App } from ${JSON.stringify(name)};
if (typeof App !== 'function' && !App?.$$typeof) throw new TypeError('The default export is not a component.');
createRoot(document.getElementById('root')).render(isValidElement(App) ? App : createElement(App));`;
}
