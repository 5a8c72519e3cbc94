/**
 * Wraps built modules for a page. Each runs once and is kept in one table in the frame, so a classic script and an
 * import get the same copy, and there is only ever one React.
 */
import type { BuiltModule } from './catalogue';

const PRELUDE = `const modules = self[Symbol.for('easel.libraries')] ??= {};
const require = (name) => {
  const module = modules[name];
  if (!module.exports) module.run(module, module.exports = {}, require);
  return module.exports;
};`;

export function asModule(name: string, module: BuiltModule): string {
  const defined = [
    module.imports.map((each) => `import ${JSON.stringify(each)};`).join(''),
    PRELUDE,
    definition(name, module),
  ].join('\n');
  // Shared chunks can import each other, so one runs only when it is required.
  if (name.startsWith('easel/')) return defined;

  const names = module.exports.filter((each) => each !== 'default');
  // Some exports are reserved words, such as `typeof` in Math.js.
  const locals = names.map((each, index) => `${each}:$${index}`);
  const exported = names.map((each, index) => `$${index} as ${each}`);
  return [
    defined,
    `const all = require(${JSON.stringify(name)}), {${locals.join()}} = all;`,
    `export {${exported.join()}};`,
    `export default ${defaultOf(name, module)};`,
  ].join('\n');
}

/** A module such as `lodash/debounce`. */
export function asMember(module: string, member: string): string {
  return `export { ${member}, ${member} as default } from ${JSON.stringify(module)};`;
}

export function asScript(modules: Map<string, BuiltModule>, setup: string): string {
  const definitions = [...modules].map(([name, module]) => definition(name, module));
  return ['(() => {', PRELUDE, ...definitions, setup, '})();'].join('\n');
}

/** The parentheses make a browser compile the function at once, where it would otherwise parse it twice. */
function definition(name: string, { code }: BuiltModule): string {
  return `modules[${JSON.stringify(name)}] ??= { run: (function (module, exports, require) {${code}\n}) };`;
}

/** Models import a default where there is none, and mean the whole library, or the component that a file is named for. */
function defaultOf(name: string, { exports }: BuiltModule): string {
  if (exports.includes('default')) return 'all.default';
  const file = /(?:components\/ui|addons\/\w+)\/([\w-]+)/.exec(name)?.[1]?.replaceAll('-', '').toLowerCase();
  const main = exports.find((each) => each.toLowerCase() === file);
  return main ? `all.${main}` : 'all';
}
