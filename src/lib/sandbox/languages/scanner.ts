/* A pre-flight check for slips and for well-known harmful snippets. The sandbox is the isolation. */
import type { ScriptLanguage } from '../runtime';

export interface Finding {
  /** Counted from 1. */
  line: number;
  reason: string;
}

interface Rule {
  language: ScriptLanguage;
  pattern: RegExp;
  reason: string;
}

const FORK_BOMB = 'It starts copies of itself without end (a fork bomb).';
const WIPE = 'It deletes the whole workspace.';
const RUNS_DOWNLOAD = 'It runs code straight from a download.';
const DISK = 'It overwrites a disk.';

/** Where a shell command can begin. */
const COMMAND = String.raw`(?:^|[;&|({]|\b(?:then|do|else|sudo)\s)[ \t]{0,80}`;
const EVERYTHING = String.raw`["']?(?:\/|~|\.\.?|\*|\$\{?(?:HOME|PWD)\}?|\$\(pwd\)|\/workspace)["']?\/?\*?["']?(?=\s|$|[;&|)])`;
const PYTHON_EVERYTHING = String.raw`(?:["'](?:\/|~|\.\.?\/?|\/workspace\/?)["']|os\.getcwd\(\)|(?:pathlib\.)?Path(?:\.cwd\(\)|\.home\(\)|\((?:["']\.["'])?\)))`;

function rule(language: ScriptLanguage, reason: string, source: string): Rule {
  return { language, reason, pattern: new RegExp(source, 'gm') };
}

// Every repetition is bounded, so a scan takes time in proportion to the script.
const RULES: Rule[] = [
  rule('bash', FORK_BOMB, String.raw`(?<![\w:])([\w:]{1,40}) ?\(\)\s{0,20}\{\s{0,20}\1 ?\| ?\1 ?&`),
  rule(
    'bash',
    WIPE,
    String.raw`${COMMAND}rm(?= [^\n;&|]{0,80}(?<= )-(?:[a-zA-Z]{0,5}[rR]|-recursive))(?: {1,9}[^\s;&|]{1,80}){0,9}? {1,9}${EVERYTHING}`,
  ),
  rule('bash', WIPE, String.raw`${COMMAND}find [./~]\/?(?: -type f| -mindepth 1){0,2} -delete`),
  rule(
    'bash',
    RUNS_DOWNLOAD,
    String.raw`${COMMAND}(?:curl|wget)\b[^\n;]{0,500}\| {0,9}(?:sudo (?:-\w )?)?(?:(?:ba|z|da)?sh\b|python3?(?: -)? {0,9}(?:$|[;&]))`,
  ),
  rule(
    'bash',
    RUNS_DOWNLOAD,
    String.raw`${COMMAND}(?:(?:ba|z)?sh(?: -c)?|source|eval|\.) ["']?[<$]\( ?(?:curl|wget)\b`,
  ),
  rule('bash', DISK, String.raw`${COMMAND}(?:mkfs\b|dd [^\n]{0,200}of=\/dev\/(?:sd|hd|nvme|disk))`),
  rule('python', FORK_BOMB, String.raw`\bwhile (?:True|1):\s{0,80}os\.fork\(\)`),
  rule('python', WIPE, String.raw`\brmtree\( ?${PYTHON_EVERYTHING} ?[,)]`),
  rule('python', WIPE, String.raw`\b(?:system|run|call|Popen)\( ?["']rm -[rf]{1,2} ${EVERYTHING}`),
  rule(
    'python',
    RUNS_DOWNLOAD,
    String.raw`(?<![\w.])(?:exec|eval)\([^\n]{0,80}\b(?:urlopen|requests\.get|pyfetch)\(`,
  ),
];

/** Comments and strings. A match that starts inside one is only talk about the danger. */
const INERT: Record<ScriptLanguage, RegExp> = {
  bash: /\\.|(?<!\S)#.*|'[^']*'?|"(?:[^"\\]+|\\[^])*"?/g,
  python: /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?/g,
};

/** The first dangerous line, if there is one. */
export function scan(language: ScriptLanguage, code: string): Finding | undefined {
  const masked = code.replace(INERT[language], (text) => '\0'.repeat(text.length));
  const [first] = RULES.filter((each) => each.language === language)
    .flatMap(({ pattern, reason }) => [...code.matchAll(pattern)].map(({ index }) => ({ index, reason })))
    .filter(({ index }) => masked[index] !== '\0')
    .sort((a, b) => a.index - b.index);
  return first && { line: code.slice(0, first.index).split('\n').length, reason: first.reason };
}
