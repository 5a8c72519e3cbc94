import { EVERYTHING, FORK_BOMB, rule, RUNS_DOWNLOAD, WIPE, type ScannerRules } from '../scanner-rules';

/** A Python expression for the whole workspace or more. */
const PYTHON_EVERYTHING = String.raw`(?:["'](?:\/|~|\.\.?\/?|\/workspace\/?)["']|os\.getcwd\(\)|(?:pathlib\.)?Path(?:\.cwd\(\)|\.home\(\)|\((?:["']\.["'])?\)))`;

export const PYTHON_SCANNER: ScannerRules = {
  commentsAndStrings:
    /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?/g,
  rules: [
    rule(FORK_BOMB, String.raw`\bwhile (?:True|1):\s{0,80}os\.fork\(\)`),
    rule(WIPE, String.raw`\brmtree\( ?${PYTHON_EVERYTHING} ?[,)]`),
    rule(WIPE, String.raw`\b(?:system|run|call|Popen)\( ?["']rm -[rf]{1,2} ${EVERYTHING}`),
    rule(
      RUNS_DOWNLOAD,
      String.raw`(?<![\w.])(?:exec|eval)\([^\n]{0,80}\b(?:urlopen|requests\.get|pyfetch)\(`,
    ),
  ],
};
