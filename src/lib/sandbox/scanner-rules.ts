/* The parts from which each language builds its rules for the safety scanner (languages/scanner.ts). */

export interface ScannerRule {
  pattern: RegExp;
  /** Tells the user what the matching code does. */
  reason: string;
}

export interface ScannerRules {
  /** Matches every comment and string. A rule that matches inside one is ignored, since that text does not run. */
  commentsAndStrings: RegExp;
  rules: ScannerRule[];
}

export const FORK_BOMB = 'It starts copies of itself without end (a fork bomb).';
export const WIPE = 'It deletes the whole workspace.';
export const RUNS_DOWNLOAD = 'It runs code straight from a download.';
export const DISK = 'It overwrites a disk.';

/** An argument of a shell command that stands for the whole workspace or more, such as `/`, `.` or `*`. */
export const EVERYTHING = String.raw`["']?(?:\/|~|\.\.?|\*|\$\{?(?:HOME|PWD)\}?|\$\(pwd\)|\/workspace)["']?\/?\*?["']?(?=\s|$|[;&|)])`;

/** Bound every repetition in `source`, so that a scan takes time in proportion to the script's length. */
export function rule(reason: string, source: string): ScannerRule {
  return { reason, pattern: new RegExp(source, 'gm') };
}
