import type { Edit } from './edit.ts';

/** Edits to the regular expressions of `[[ … =~ … ]]` and of the library's own commands. */
export const PATTERNS: Edit[] = [
  {
    change: 'Matches back-references and lookaround, which RE2 refuses.',
    script: 'condition-patterns.sh',
    find: 'try{this._re2=zx(t,n)}',
    replace:
      'try{this._re2=/\\\\[1-9]|\\(\\?<?[=!]/.test(t.replaceAll("\\\\\\\\",""))?fixes.backtrackingRegex(t,n):zx(t,n)}',
  },
  {
    change: 'Takes the longest match of an alternation, not the first.',
    script: 'condition-patterns.sh',
    find: 'function zx(e,t){let n=_x(t);',
    replace: '…if(e.includes("|")&&!/[*+?]\\?/.test(e))n|=Rr.LONGEST_MATCH;',
  },
];
