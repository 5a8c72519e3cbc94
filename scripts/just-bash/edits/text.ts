import type { Edit } from './edit.ts';

/** Edits to grep, sed, uniq and their patterns. */
export const TEXT: Edit[] = [
  {
    change: 'Pads the counts of uniq -c to seven columns.',
    script: 'uniq-wc.sh',
    find: 'String(y).padStart(4)',
    replace: 'String(y).padStart(7)',
  },
  {
    change: 'Matches back-references and lookaround, which RE2 refuses.',
    script: 'grep-patterns.sh',
    find: 'try{this._re2=zx(t,n)}',
    replace:
      'try{this._re2=/\\\\[1-9]|\\(\\?<?[=!]/.test(t.replaceAll("\\\\\\\\",""))?fixes.backtrackingRegex(t,n):zx(t,n)}',
  },
  {
    change: 'Reads \\< and \\> as the edges of a word in grep.',
    script: 'grep-patterns.sh',
    find: 'function sm(e){',
    replace: '…e=fixes.wordEdges(e);',
  },
  {
    change: 'Reads \\< and \\> as the edges of a word in sed.',
    script: 'sed-escapes.sh',
    find: 'function ku(e){',
    replace: '…e=fixes.wordEdges(e);',
  },
  {
    change: 'Changes case after \\U, \\L, \\u and \\l in a replacement of sed.',
    script: 'sed-escapes.sh',
    find: 'function Iu(e,t,n){',
    replace:
      '…if(e.length>2&&/\\\\[ULul]/.test(e.replaceAll("\\\\\\\\","")))return fixes.changeCase(e,p=>Iu(p,t,n));',
  },
  {
    change: 'Takes the longest match of an alternation, not the first.',
    script: 'sed-escapes.sh',
    find: 'function zx(e,t){let n=_x(t);',
    replace: '…if(e.includes("|")&&!/[*+?]\\?/.test(e))n|=Rr.LONGEST_MATCH;',
  },
  {
    change: 'Reports a bad pattern in sed.',
    script: 'sed-escapes.sh',
    find: '}}catch{}break}case"print":t.lineNumberOutput',
    replace: '}}catch(error){throw error}break}case"print":t.lineNumberOutput',
  },
  {
    change: 'Takes plain braces as they are in a basic pattern of sed.',
    script: 'sed-escapes.sh',
    find: 'e[n]==="+"||e[n]==="?"||e[n]==="|"||e[n]==="("||e[n]===")"){t+=',
    replace: 'e[n]==="{"||e[n]==="}"||…',
  },
  {
    change: 'Reads an escaped backslash once in a replacement of sed.',
    script: 'sed-escapes.sh',
    find: ':o+="\\\\"):a===`\n`?',
    replace: ':o+="\\\\\\\\"):a===`\n`?',
  },
  {
    change: 'Drops the backslash of a\\text in sed.',
    script: 'sed-escapes.sh',
    find: 'readTextCommand(t,n,r){',
    replace: '…if(/^\\\\[^\\s\\\\]/.test(this.input.slice(this.pos,this.pos+2)))this.advance();',
  },
  {
    change: 'Heeds the number in the flags 2g of sed.',
    script: 'sed-escapes.sh',
    find: 'o.nthOccurrence>0&&!o.global){',
    replace: 'o.nthOccurrence>0){',
  },
  {
    change: 'Goes on after the numbered match under the flags 2g of sed.',
    script: 'sed-escapes.sh',
    find: 'if(d++,d===p){',
    replace: 'if(d++,d===p||o.global&&d>p){',
  },
  {
    change: 'Reads \\x41 in a replacement of sed.',
    script: 'sed-escapes.sh',
    find: 'let o=parseInt(i,10);if(o===0){r+=t,s+=2;continue}',
    replace:
      'if(/^x[\\da-f]{2}/i.test(e.slice(s+1))){r+=String.fromCharCode(parseInt(e.slice(s+2,s+4),16)),s+=4;continue}…',
  },
];
