import type { Edit } from './edit.ts';

/** Edits to the language. */
export const SHELL: Edit[] = [
  {
    change: 'Runs scripts with our subclass of the interpreter.',
    script: '03-functions.sh',
    find: 'new ia(E,m)',
    replace: 'this.createInterpreter(E,m,n)',
  },
  {
    change: 'Gives a command its input from our descriptor 0, when it first looks.',
    script: 'shared-position.sh',
    find: 'get stdin(){return p=!0,d}',
    replace: 'get stdin(){return i.readStdin?.()??""}',
  },
  {
    change: 'Hands redirections to our descriptors.',
    script: 'live-redirections.sh',
    find: 'function Zi(e,t,n){',
    replace: '…return e.redirect(t,n);',
  },
  {
    change: "Writes a command's output to our descriptors as soon as it ends.",
    script: 'live-redirections.sh',
    find: 'o="bash",l=!1){n.length>0',
    replace: 'o="bash",l=!1){return e.send(t);n.length>0',
  },
  {
    change: 'Sends $(< file) through redirections, so that it can read /dev/stdin.',
    script: 'live-redirections.sh',
    find: 'let s=Ow(t.body);',
    replace: 'let s=null;',
  },
  {
    change: 'Gives each <(…) a new number, so that two stages of a pipeline do not share one.',
    script: 'lookups.sh',
    find: 'let s=I4-n.length,',
    replace: 'let s=fixes.lastFd=(fixes.lastFd??62)+1,',
  },
  {
    change: 'Keeps the bytes of <(…) that are not UTF-8.',
    script: 'raw-bytes.sh',
    find: 'function Vr(e){return kh(e)==="bytes"?e.stdout:Pn(e.stdout)}',
    replace: 'function Vr(e){return kh(e)==="bytes"?e.stdout:fixes.toBytes(e.stdout)}',
  },
  {
    change: 'Parses select as it parses for.',
    script: '24-select.sh',
    find: '["select",v.SELECT]',
    replace: '["select",v.FOR]',
  },
  {
    change: 'Notes whether a loop began with select.',
    script: '24-select.sh',
    find: 'case v.FOR:return fd(this)',
    replace: 'case v.FOR:return{keyword:t.value,...fd(this)}',
  },
  {
    change: 'Assigns a list to the array that a nameref names.',
    script: 'nameref-array.sh',
    find: 'let l=e.state.associativeArrays?.has(n),a=_t(e,n),c=a?ln(a)',
    replace: 'n=cn(e,n)??n;…',
  },
  {
    change: 'Follows namerefs to arrays, and changes the case of each element, in arguments.',
    script: 'nameref-array.sh',
    find: 'async function dr(e,t){',
    replace: '…t=fixes.mendArrays(e.state,t);',
  },
  {
    change: 'Follows namerefs to arrays, and changes the case of each element, in assignments.',
    script: 'lookups.sh',
    find: 'async function Be(e,t){',
    replace: '…t=fixes.mendArrays(e.state,t);',
  },
  {
    change: "Reads the escapes of $'…' as bytes, and takes the result as quoted.",
    script: 'raw-bytes.sh',
    find: 'function Y7(e,t,n){',
    replace:
      '…let quoted=/^(?:\\\\.|[^\'])*/s.exec(t.slice(n))[0];return{part:{type:"SingleQuoted",value:fixes.unescapeQuoted(quoted)},endIndex:n+quoted.length+1};',
  },
  {
    change: 'Expands file names with glob.ts, which knows ** and a slash at the end.',
    script: 'patterns.sh',
    find: 'let n;if(t.includes("**")&&this.globstar&&',
    replace: 'return this.filterGlobignore(await fixes.expandGlob(t,this));…',
  },
  {
    change: 'Matches case and [[ … == … ]] with glob.ts, which knows [!a] and classes.',
    script: 'patterns.sh',
    find: 'let i=`^${Q4(t,r)}$`;',
    replace: 'return fixes.compilePattern(t,{ignoreCase:n,extglob:r})(e);…',
  },
  {
    change: 'Replaces nothing for ${v//[^]]/z}, where Bash misjudges the length of a match.',
    script: 'patterns.sh',
    find: 'let l=n.replacement?await r(e,n.replacement.parts):"";if(n.anchor',
    replace: 'if(/\\[\\^\\\\?\\]/.test(i)&&!i.includes(".*"))return t;…',
  },
  {
    change: 'Lets command -v find a script on the path.',
    script: 'lookups.sh',
    find: 'else if(e.commands.has(l)){let u=(e.state.env.get("PATH")',
    replace: 'else if(e.commands.has(l)||await Q3(e,l)){let u=(e.state.env.get("PATH")',
  },
  {
    change: 'Finds the shortest or longest match of +(a|b) and its kin in ${v#…} and ${v%…}.',
    script: 'patterns.sh',
    find: 'function cr(e,t,n,r,s){',
    replace: '…if(/\\(\\?[:!]/.test(n))return fixes.removeMatch(t,oe(`^(?:${n})$`,"s"),r,s);',
  },
  {
    change: 'Reads !(…) after a word as a pattern, not as a negation.',
    script: 'patterns.sh',
    find: ':i==="!"?o==="="?',
    replace: ':i==="!"&&!(o==="("&&/^(WORD|NAME|IN)$/.test(this.tokens.at(-1)?.type))?o==="="?',
  },
  {
    change: 'Drops zero bytes from $(…).',
    script: 'raw-bytes.sh',
    find: 'let m=p.stdout.replace(',
    replace: 'let m=p.stdout.replaceAll("\\0","").replace(',
  },
];
