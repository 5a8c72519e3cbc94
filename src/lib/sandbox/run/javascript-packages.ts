import { PACKAGES } from '../javascript/protocol';
import { loadModules } from '../preview/libraries/load';
import { asScript } from '../preview/libraries/wrap';

/** The copy of a library that pages use, as a CommonJS module for a script. */
export async function loadPackage(name: string): Promise<string> {
  if (!PACKAGES.includes(name)) throw new Error('No such package is listed.');
  const { modules } = await loadModules([name]);
  return asScript(
    modules,
    `const all = require(${JSON.stringify(name)}); module.exports = all.default ?? all;`,
  );
}
