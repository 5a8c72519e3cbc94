import { EVERYTHING, rule, RUNS_DOWNLOAD, WIPE, type ScannerRules } from '../scanner-rules';

/** A JavaScript expression for the whole workspace or more. */
const JAVASCRIPT_EVERYTHING = String.raw`(?:["'\x60](?:\/|~|\.\.?\/?|\/workspace\/?)["'\x60]|process\.cwd\(\)|__dirname|import\.meta\.dirname|os\.homedir\(\))`;

export const JAVASCRIPT_SCANNER: ScannerRules = {
  commentsAndStrings:
    /\/\/.*|\/\*[^]*?(?:\*\/|$)|`(?:[^`\\]+|\\[^])*`?|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?/g,
  rules: [
    rule(WIPE, String.raw`\brm(?:dir)?(?:Sync)?\( ?${JAVASCRIPT_EVERYTHING} ?,[^\n]{0,80}\brecursive`),
    rule(WIPE, String.raw`\bexec(?:Sync)?\( ?["'\x60]rm -[rf]{1,2} ${EVERYTHING}`),
    rule(RUNS_DOWNLOAD, String.raw`(?<![\w.])(?:eval|Function)\([^\n]{0,80}\bfetch\(`),
    rule(RUNS_DOWNLOAD, String.raw`\bfetch\([^;]{0,300}\.then\( ?(?:eval ?\)|\(?\w{1,40}\)? ?=> ?eval\()`),
  ],
};
