import ignore, { type Ignore } from 'ignore';

/** The `.gitignore` files of a tree, as one list of rules in which the last match decides. */
export class Gitignores {
  readonly #rules: Ignore;

  constructor({ ignoreCase = false } = {}) {
    this.#rules = ignore({ ignoreCase, allowRelativePaths: true });
  }

  /** Add a folder's file before those of the folders in it. `folder` is empty, or ends in a slash. */
  add(folder: string, text: string): void {
    const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
    const rules = lines.filter((line) => line.trim() && !line.startsWith('#'));
    this.#rules.add(folder ? rules.map((rule) => fromRoot(folder, rule)) : rules);
  }

  /** A folder's path ends in a slash. */
  ignores(path: string): boolean {
    return this.#rules.ignores(path);
  }
}

/** A pattern with a slash before its end starts at its folder. Any other matches at every depth below it. */
function fromRoot(folder: string, rule: string): string {
  const negation = rule.startsWith('!') ? '!' : '';
  const pattern = rule.slice(negation.length);
  const below = /\/\s*\S/.test(pattern) ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return `${negation}/${folder.replace(/[*[\]\\]/g, '\\$&')}${below}`;
}
