/** The patterns of `.gitattributes`. Unlike those of `.gitignore`, one that names a folder says nothing of the files in it. */

/** A star, or a test of one item. */
type Step = '*' | ((item: string) => boolean);

const TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gsu;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;
const CLASSES = new Map(
  Object.entries({
    alnum: /[a-z\d]/i,
    alpha: /[a-z]/i,
    blank: /[ \t]/,
    digit: /\d/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[ \t\r\n]/,
    upper: /[A-Z]/,
    xdigit: /[a-f\d]/i,
  }),
);

/** Gives a test of paths, which are from the folder of the pattern's file. */
export function matcherOf(pattern: string): (path: string) => boolean {
  const parts = pattern.includes('/') ? pattern.replace(/^\//, '').split('/') : ['**', pattern];
  // A final `**` is everything inside a folder, and not a file of the folder's name.
  if (parts.at(-1) === '**') parts.push('*');
  const steps = parts.map((part): Step => {
    if (part === '**') return '*';
    const characters = (part.match(TOKEN) ?? []).map(stepOf);
    return (name) => fits(characters, [...name]);
  });
  return (path) => fits(steps, path.split('/'));
}

function stepOf(token: string): Step {
  if (token === '*') return '*';
  if (token === '?') return () => true;
  const [, negation, inside] = /^\[([!^]?)(.+)\]$/su.exec(token) ?? [];
  const literal = token.replace(/^\\/, '');
  if (inside === undefined) return (character) => character === literal;
  const members = [...inside.matchAll(MEMBER)];
  return (character) =>
    members.some(([, name, from = '', to = from]) =>
      name ? CLASSES.get(name)?.test(character) : from <= character && character <= to,
    ) !== Boolean(negation);
}

/** It goes back only to the last star, so many stars cannot make it slow, as they would a regular expression. */
function fits(steps: Step[], items: string[]): boolean {
  let [next, star, resume] = [0, -1, 0];
  for (let at = 0; at < items.length;) {
    const step = steps[next];
    if (step === '*') [star, resume] = [next++, at];
    else if (step?.(items[at] as string)) [next, at] = [next + 1, at + 1];
    else if (star >= 0) [next, at] = [star + 1, ++resume];
    else return false;
  }
  return steps.slice(next).every((step) => step === '*');
}
