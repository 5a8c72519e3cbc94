/** dependency-cruiser reads a component only after Svelte has compiled it, which removes its imports of types. This finds them. */
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const TYPE_IMPORT = /\bimport (?:type [^;']+|\{[^}]*\btype [^}]+\}) from '((?:\$lib|\.\.?)\/[^']+)'/g;

/**
 * The project's files from which a component imports a type.
 * @param {string} component
 * @returns {string[]}
 */
export function typeImportsOf(component) {
  return [...readFileSync(component, 'utf8').matchAll(TYPE_IMPORT)].flatMap(([, name = '']) => {
    const path = name.startsWith('.') ? posix.join(component, '..', name) : name.replace('$lib', 'src/lib');
    return [`${path}.ts`, `${path}/index.ts`, path].find(existsSync) ?? [];
  });
}
