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
    change: 'Writes the line of set -x before the command runs, and outside its redirections.',
    script: 'traces-and-exits.sh',
    find: 'let x=await W3(this.ctx,u,f);',
    replace: '…if(o+x)await g.trace(o+x);o=x="";',
  },
  {
    change: 'Lets -p tell whether standard input is a pipe.',
    script: 'traces-and-exits.sh',
    find: 'case"-p":return!1;',
    replace: 'case"-p":return r==="/dev/stdin"&&e.readsPipe();',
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
    replace: '…t=fixes.rewriteArrayExpansions(e.state,t);',
  },
  {
    change: 'Follows namerefs to arrays, and changes the case of each element, in assignments.',
    script: 'lookups.sh',
    find: 'async function Be(e,t){',
    replace: '…t=fixes.rewriteArrayExpansions(e.state,t);',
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
    change: 'Tells glob.ts about nocaseglob.',
    script: 'traces-and-exits.sh',
    find: 'r=await n.expand(t);if(r.length>0)return r;',
    replace: 'ignoreCase=n.ignoreCase=e.state.shoptOptions.nocaseglob,…',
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
    replace: 'if(/\\[\\^\\\\?\\]\\]/.test(i)&&!i.includes(".*"))return t;…',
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
  {
    change:
      'Takes --help only as the first argument, so that it reaches a script behind bash, env or timeout.',
    script: 'launching.sh',
    find: 'function Z(e){return e.includes("--help")}',
    replace: 'function Z(e){return e[0]==="--help"}',
  },
  {
    change: 'Gives ./script more than nine arguments.',
    script: 'launching.sh',
    find: 'a<n.length&&a<9;',
    replace: 'a<n.length;',
  },
  {
    change: 'Gives a sourced file more than nine arguments.',
    script: 'launching.sh',
    find: 'u<c.length&&u<9;',
    replace: 'u<c.length;',
  },
  {
    change: 'Restores more than nine arguments after source.',
    script: 'launching.sh',
    find: 'for(let u=1;u<=9;u++)o.set(String(u)',
    replace: 'for(let u=1;u<=Math.max(9,n.length);u++)o.set(String(u)',
  },
  {
    change: 'Counts the #! line of ./script in $LINENO.',
    script: 'launching.sh',
    find: 'i=i.slice(a+1))}let o=e.state.loopDepth',
    replace: 'i=i.slice(a))}let o=e.state.loopDepth',
  },
  {
    change: 'Counts the #! line of bash script in $LINENO.',
    script: 'launching.sh',
    find: 'i=i.slice(a+1))}let o=r.execWithInheritedStdin',
    replace: 'i=i.slice(a))}let o=r.execWithInheritedStdin',
  },
  {
    change: 'Gives env only exported variables.',
    script: 'launching.sh',
    find: 'o=new Map(t.env);for(let a of r)o.delete(a)',
    replace: 'o=new Map(Object.entries(t.exportedEnv));for(let a of r)o.delete(a)',
  },
  {
    change: 'Gives printenv only exported variables.',
    script: 'launching.sh',
    find: 'name:"printenv",async execute(e,t){',
    replace: '…t={env:new Map(Object.entries(t.exportedEnv))};',
  },
  {
    change: 'Lets sleep and timeout take a time such as .5.',
    script: 'launching.sh',
    find: 'function rl(e){',
    replace: '…if(e[0]===".")e="0"+e;',
  },
  {
    change: 'Puts a sourced file first in BASH_SOURCE.',
    script: 'launching.sh',
    find: 'let c=or(i),u=await e.executeScript(c);',
    replace:
      'let c=or(i),stack=e.state.sourceStack;e.state.sourceStack=[r,...stack??[]];let u=await e.executeScript(c).finally(()=>e.state.sourceStack=stack);',
  },
  {
    change: 'Shows in ls -l that a file which is named is executable.',
    script: 'listing.sh',
    find: 'stdout:`-rw-r--r-- 1 user user ${$}',
    replace: 'stdout:`${y.mode&64?"-rwxr-xr-x":"-rw-r--r--"} 1 user user ${$}',
  },
  {
    change: 'Shows in ls -l that a file of a folder is executable.',
    script: 'listing.sh',
    find: 'W=L.isDirectory?"drwxr-xr-x":',
    replace: '…L.mode&64?"-rwxr-xr-x":',
  },
];
