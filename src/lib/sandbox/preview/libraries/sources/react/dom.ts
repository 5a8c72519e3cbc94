/** `react-dom` and `react-dom/client` in one, as in React 18, with the older ways to render that React 19 dropped. */
import type { ReactNode } from 'react';
import * as dom from 'react-dom';
import { createRoot as createBareRoot, hydrateRoot, type Root, type RootOptions } from 'react-dom/client';

const roots = new WeakMap<Element, Root>();

/** An error that React itself throws has no frame of the page's code, so runtime/errors.ts falls back on its components. */
const onUncaughtError: RootOptions['onUncaughtError'] = (error, { componentStack }) =>
  reportError(error instanceof Error ? Object.assign(error, { componentStack }) : error);

function createRoot(container: Element, options?: RootOptions): Root {
  return createBareRoot(container, { onUncaughtError, ...options });
}

function render(children: ReactNode, container: Element, done?: () => void): void {
  const root = roots.get(container) ?? createRoot(container);
  roots.set(container, root);
  dom.flushSync(() => root.render(children));
  done?.();
}

function unmountComponentAtNode(container: Element): boolean {
  roots.get(container)?.unmount();
  return roots.delete(container);
}

const { default: _whole, ...named } = dom as typeof dom & { default: unknown };

export default { ...named, createRoot, hydrateRoot, render, unmountComponentAtNode };
