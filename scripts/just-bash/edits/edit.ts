/**
 * One edit to the minified browser bundle of just-bash 3.6.0. Anything longer than an expression lives in
 * src/lib/sandbox/bash and is reached through `fixes`.
 */
export interface Edit {
  /** What the edit changes, in one line. */
  change: string;
  /** A script in tests/fixtures/bash that fails without the edit, which `npm run test:edits` checks. */
  script: string;
  /** A text that occurs once in the bundle. */
  find: string;
  /** What takes its place, with `…` for that text. */
  replace: string;
}
