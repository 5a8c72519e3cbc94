import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const MODULE = 'virtual:icon-drawings';

/** Lucide has dropped its brand icons, which models still use, so those come from the version that models know best. */
export const ICON_PACKAGES = ['node_modules/lucide-react', 'node_modules/lucide-0.263'];

type Shape = [tag: string, attributes: Record<string, string>];

interface ReactIcon {
  displayName: string;
  render?(props: object, ref: null): { props: { icon?: { node: Shape[] } } };
}

/** Provides Lucide's icons as text, which costs a page far less to load than thousands of components do. */
export function iconDrawings(): Plugin {
  return {
    name: 'icon-drawings',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(drawings())};` : undefined),
  };
}

/** sources/icons/virtual.d.ts describes the result. */
function drawings(): Record<string, string> {
  const require = createRequire(resolve('package.json'));
  const current = require('lucide-react') as Record<string, ReactIcon>;
  const old = require('lucide-0.263') as { icons: Record<string, [string, object, Shape[]]> };

  const found: Record<string, string> = {};
  for (const [name, [, , shapes]] of Object.entries(old.icons)) found[name] = drawingOf(shapes);
  for (const [name, icon] of Object.entries(current)) {
    // Each icon is also exported with a prefix and with a suffix.
    const shapes = `Lucide${name}` in current && name !== 'Icon' && icon.render?.({}, null).props.icon?.node;
    if (shapes)
      found[name] =
        current[icon.displayName] === icon && icon.displayName !== name
          ? icon.displayName
          : drawingOf(shapes);
  }
  return found;
}

function drawingOf(shapes: Shape[]): string {
  const brief = shapes.map(([tag, { key: _key, ...attributes }]) =>
    tag === 'path' && Object.keys(attributes).length === 1 ? attributes.d : [tag, attributes],
  );
  return JSON.stringify(brief);
}
