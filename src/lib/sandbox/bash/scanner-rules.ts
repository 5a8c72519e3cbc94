import { DISK, EVERYTHING, FORK_BOMB, rule, RUNS_DOWNLOAD, WIPE, type ScannerRules } from '../scanner-rules';

/** Where a shell command can begin. */
const COMMAND = String.raw`(?:^|[;&|({]|\b(?:then|do|else|sudo)\s)[ \t]{0,80}`;

export const BASH_SCANNER: ScannerRules = {
  commentsAndStrings: /\\.|(?<!\S)#.*|'[^']*'?|"(?:[^"\\]+|\\[^])*"?/g,
  rules: [
    rule(FORK_BOMB, String.raw`(?<![\w:])([\w:]{1,40}) ?\(\)\s{0,20}\{\s{0,20}\1 ?\| ?\1 ?&`),
    rule(
      WIPE,
      String.raw`${COMMAND}rm(?= [^\n;&|]{0,80}(?<= )-(?:[a-zA-Z]{0,5}[rR]|-recursive))(?: {1,9}[^\s;&|]{1,80}){0,9}? {1,9}${EVERYTHING}`,
    ),
    rule(WIPE, String.raw`${COMMAND}find [./~]\/?(?: -type f| -mindepth 1){0,2} -delete`),
    rule(
      RUNS_DOWNLOAD,
      String.raw`${COMMAND}(?:curl|wget)\b[^\n;]{0,500}\| {0,9}(?:sudo (?:-\w )?)?(?:(?:ba|z|da)?sh\b|(?:python3?|node)(?: -)? {0,9}(?:$|[;&]))`,
    ),
    rule(
      RUNS_DOWNLOAD,
      String.raw`${COMMAND}(?:(?:ba|z)?sh(?: -c)?|source|eval|\.) ["']?[<$]\( ?(?:curl|wget)\b`,
    ),
    rule(DISK, String.raw`${COMMAND}(?:mkfs\b|dd [^\n]{0,200}of=\/dev\/(?:sd|hd|nvme|disk))`),
  ],
};
