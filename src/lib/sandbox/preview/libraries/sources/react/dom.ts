/** `react-dom` and `react-dom/client` in one, as in React 18, with the older ways to render that React 19 dropped. */
import type { ReactNode } from 'react';
import * as dom from 'react-dom';
import { createRoot, hydrateRoot, type Root } from 'react-dom/client';

const roots = new WeakMap<Element, Root>();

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
