/**
 * Edits to the minified browser bundle of just-bash 3.6.0, by the fault that each one mends. An edit is a text
 * that occurs once and its replacement, in which `…` stands for that text. Anything longer than an expression
 * lives in src/lib/sandbox/bash and is reached through `fixes`.
 */
export const PATCHES: Record<string, [before: string, after: string][]> = {
  'node:zlib is missing in browsers': [
    ['import{gunzipSync as O9}from"node:zlib";', 'var O9=()=>{throw new Error("gzip is not available")};'],
    ['import{constants as zf,gunzipSync as Tk,gzipSync as $k}from"node:zlib";', 'var zf={},Tk=O9,$k=O9;'],
  ],
  'the interpreter cannot be extended': [['new ia(E,m)', 'this.createInterpreter(E,m,n)']],
  descriptors: [
    ['get stdin(){return p=!0,d}', 'get stdin(){return i.readStdin?.()??""}'],
    ['function Zi(e,t,n){', '…return e.redirect(t,n);'],
    ['o="bash",l=!1){n.length>0', 'o="bash",l=!1){return e.send(t);n.length>0'],
    ['let s=Ow(t.body);', 'let s=null;'],
    ['let s=I4-n.length,', 'let s=fixes.lastFd=(fixes.lastFd??62)+1,'],
    [
      'function Vr(e){return kh(e)==="bytes"?e.stdout:Pn(e.stdout)}',
      'function Vr(e){return kh(e)==="bytes"?e.stdout:fixes.toBytes(e.stdout)}',
    ],
  ],
  'select is not parsed': [
    ['["select",v.SELECT]', '["select",v.FOR]'],
    ['case v.FOR:return fd(this)', 'case v.FOR:return{keyword:t.value,...fd(this)}'],
  ],
  'arithmetic is not 64-bit': [
    ['function mO(e,t,n){', '…let w=fixes.calculate(e,t,n);if(w!==void 0)return w;'],
    ['function z4(e,t,n){', '…if(n!=="=")return mO(e,t,n.slice(0,-1));'],
    [
      'case"+":return+e;case"!":return e===0?1:0;case"~":return~e;',
      'case"!":return e===0?1:0;case"~":return mO(-1,e,"-");',
    ],
    ['function Wo(e){', '…if(/^([1-9]\\d{15,}|0x[\\da-f]{13,})$/i.test(e))return fixes.integer(e);'],
    [
      'let r=Number.parseInt(t,10);if(!Number.isNaN(r)&&/^-?\\d+$/.test(t.trim()))return r;',
      'if(/^-?[1-9]\\d*$/.test(t))return fixes.integer(t);',
    ],
    [
      'let s=Number.parseInt(r,10);if(!Number.isNaN(s)&&/^-?\\d+$/.test(r.trim()))return s;',
      'if(/^(0|-?[1-9]\\d*)$/.test(r))return fixes.integer(r);',
    ],
    [
      'c=Number.parseInt(a||"0",10)||0,u=await s(t.value)',
      'c=t.operator==="="?0:await wO(e,a,r),u=await s(t.value)',
    ],
    ['l=Number.parseInt(await je(e,o),10)||0,a=t.operator==="++"?l+1:l-1', 'l=i,a=mO(l,1,t.operator[0])'],
  ],
  'arithmetic misreads ${…} and $(…)': [
    [
      'if(s&&/\\$[a-zA-Z_][a-zA-Z0-9_]*(?![{[(])/.test(s)){let o=await Iw(e,s)',
      'if(s&&/[$`]/.test(s)){let o=await fixes.expand(e,s)',
    ],
    ['case"ArithCommandSubst":{', '…return wO(e,await fixes.expand(e,"$("+t.command+")"),r);'],
    [
      'case"ArithBracedExpansion":{let i=await Jl(e,t.content);return Number.parseInt(i,10)||0}',
      'case"ArithBracedExpansion":return wO(e,await Jl(e,t.content),r);',
    ],
    ['async function Jl(e,t){', '…return fixes.expand(e,"${"+t+"}");'],
  ],
  'array assignment ignores namerefs': [
    ['let l=e.state.associativeArrays?.has(n),a=_t(e,n),c=a?ln(a)', 'n=cn(e,n)??n;…'],
  ],
  'uniq -c pads to four columns': [['String(y).padStart(4)', 'String(y).padStart(7)']],
  'a word ignores namerefs to arrays, and changes the case of one element': [
    ['async function dr(e,t){', '…t=fixes.mendArrays(e.state,t);'],
    ['async function Be(e,t){', '…t=fixes.mendArrays(e.state,t);'],
  ],
  "$'…'": [
    [
      'function Y7(e,t,n){',
      '…let quoted=/^(?:\\\\.|[^\'])*/s.exec(t.slice(n))[0];return{part:{type:"SingleQuoted",value:fixes.unescapeQuoted(quoted)},endIndex:n+quoted.length+1};',
    ],
  ],
  'back-references, lookaround and word edges do not match': [
    [
      'try{this._re2=zx(t,n)}',
      'try{this._re2=/\\\\[1-9]|\\(\\?<?[=!]/.test(t.replaceAll("\\\\\\\\",""))?fixes.backtrackingRegex(t,n):zx(t,n)}',
    ],
    ['function sm(e){', '…e=fixes.wordEdges(e);'],
    ['function ku(e){', '…e=fixes.wordEdges(e);'],
  ],
  'sed prints \\U and \\L as letters': [
    [
      'function Iu(e,t,n){',
      '…if(e.length>2&&/\\\\[ULul]/.test(e.replaceAll("\\\\\\\\","")))return fixes.changeCase(e,p=>Iu(p,t,n));',
    ],
  ],
  'awk rounds the wrong way': [
    ['e.length===0?0:Math.floor(Un(', 'e.length===0?0:Math.trunc(Un('],
    [
      'case"i":{let w=y!==void 0?Math.floor(Number(y))',
      'case"i":{let w=y!==void 0?Math.trunc(parseFloat(y))',
    ],
    ['let S=w.toFixed(x);', 'let S=fixes.fixed(w,x);'],
    ['E.includes("e")&&(E=E.replace(/\\.?0+e/,"e")),f', 'E=fixes.general(w,x),f'],
  ],
  'awk takes one value for the file to print to': [
    [
      '{redirect:">",file:e.parsePrimary()}):e.check(le.APPEND)&&(e.advance(),n={redirect:">>",file:e.parsePrimary()}),{type:"print",',
      '{redirect:">",file:rS(e)}):e.check(le.APPEND)&&(e.advance(),n={redirect:">>",file:rS(e)}),{type:"print",',
    ],
  ],
  'awk ignores RS': [
    [
      'let R=E.split(`\n`);if(R.length>0&&R[R.length-1]===""&&R.pop(),R.length>y)',
      'let RS=p.vars.RS??"\\n",R=RS===""?E.replace(/^\\n+|\\n+$/g,"").split(/\\n\\n+/):E.split(RS.length>1?new RegExp(RS):RS);if(R.length>0&&R[R.length-1]===""&&R.pop(),R.length>y)',
    ],
  ],
  'awk compares before it concatenates': [
    ['parseIn(){let t=this.parseConcatenation()', 'parseIn(){let t=this.parseMatch()'],
    [
      'let t=this.parseMatch();for(;this.canStartExpression()&&!this.isConcatTerminator();){let n=this.parseMatch()',
      'let t=this.parseAddSub();for(;this.canStartExpression()&&!this.isConcatTerminator();){let n=this.parseAddSub()',
    ],
    [
      'let t=this.parseAddSub();for(;this.match(k.LT,k.LE,k.GT,k.GE,k.EQ,k.NE);){let n=this.advance(),r=this.parseAddSub()',
      'let t=this.parseConcatenation();for(;this.match(k.LT,k.LE,k.GT,k.GE,k.EQ,k.NE);){let n=this.advance(),r=this.parseConcatenation()',
    ],
  ],
  'test compares large integers inexactly, and fails without a message': [
    ['{value:t?-n:n,valid:!0}}function IO(', '{value:fixes.integer((t?"-":"")+e),valid:!0}}function IO('],
    ['function K4(e){', '…if(/^-?[1-9]\\d*$/.test(e))return fixes.integer(e);'],
    [
      '!o.valid||!l.valid?X("","",2):Nt(ic(s,',
      '!o.valid||!l.valid?K(`bash: [: ${o.valid?i:r}: integer expression expected\\n`,2):Nt(ic(s,',
    ],
  ],
  'awk does not create an element that is named': [
    ['return Fa(e,t.array,n)}async function NE(', 'if(Fa(e,t.array,n)==="")_u(e,t.array,n,"");…'],
  ],
  'awk splits wrongly at one character, a pattern or blanks': [
    ['try{e.fieldSep=oe(t)}', 'try{e.fieldSep=oe(t.length===1?b0(t):t)}'],
    ['function w0(e){if(e===" ")return oe("\\\\s+");', '…if(e.length===1)return oe(b0(e));'],
    [
      'o=f===" "?oe("\\\\s+"):f}}else t.FS===" "&&(o=oe("\\\\s+"));',
      'o=f}}if(o===" ")r=r.trim();if(typeof o==="string"&&(o===" "||o.length>1))o=w0(o);',
    ],
    ['c=typeof o=="string"?r.split(o,a+1)', 'c=r===""?[]:typeof o=="string"?r.split(o,a+1)'],
  ],
  "awk's length needs brackets and miscounts arrays": [
    [
      'key:r}}return{type:"variable",name:t}',
      'key:r}}return t==="length"?{type:"call",name:t,args:[]}:{type:"variable",name:t}',
    ],
    [
      'async function rE(e,t,n){',
      '…let list=e[0]?.type==="variable"&&t.arrays[yo(t,e[0].name)];if(list)return Object.keys(list).length;',
    ],
  ],
  'awk compares unset variables as text, and string constants as numbers': [
    [
      'if(IE(n))return OE(r,s,n);',
      'if(IE(n)){if(t.left.type==="string"||t.right.type==="string")return OE("s"+et(r),"s"+et(s),n);let zero=(x,v,w)=>v===""&&x.type!=="field"&&Fu(w)?0:v;return OE(zero(t.left,r,s),zero(t.right,s,r),n)}',
    ],
  ],
  'awk joins numbers to text with all their digits': [
    [
      'function et(e){return typeof e=="string"?e:(Number.isInteger(e),String(e))}',
      'function et(e){return typeof e=="number"&&!Number.isInteger(e)?fixes.general(e,6):String(e)}',
    ],
  ],
  'awk hides division by zero and unknown functions': [
    ['return jm(i,o,n)}function IE(', 'if(o===0&&(n==="/"||n==="%"))throw new Error("division by zero");…'],
    ['return s?RE(e,s,n):""', 'if(!s)throw new Error(`the function ${t} is not supported`);…'],
  ],
  "awk's printf takes one value for its file": [
    ['s={redirect:">",file:e.parsePrimary()}', 's={redirect:">",file:rS(e)}'],
    ['s={redirect:">>",file:e.parsePrimary()}', 's={redirect:">>",file:rS(e)}'],
  ],
  'an alternation takes its first match, not its longest': [
    ['function zx(e,t){let n=_x(t);', '…if(e.includes("|")&&!/[*+?]\\?/.test(e))n|=Rr.LONGEST_MATCH;'],
  ],
  'sed hides a bad pattern, and takes plain braces for a count': [
    [
      '}}catch{}break}case"print":t.lineNumberOutput',
      '}}catch(error){throw error}break}case"print":t.lineNumberOutput',
    ],
    ['e[n]==="+"||e[n]==="?"||e[n]==="|"||e[n]==="("||e[n]===")"){t+=', 'e[n]==="{"||e[n]==="}"||…'],
  ],
  globs: [
    [
      'let n;if(t.includes("**")&&this.globstar&&',
      'return this.filterGlobignore(await fixes.expandGlob(t,this));…',
    ],
    ['let i=`^${Q4(t,r)}$`;', 'return fixes.compilePattern(t,{ignoreCase:n,extglob:r})(e);…'],
    [
      'let l=n.replacement?await r(e,n.replacement.parts):"";if(n.anchor',
      'if(/\\[\\^\\\\?\\]/.test(i)&&!i.includes(".*"))return t;…',
    ],
  ],
  'command -v overlooks scripts on the path': [
    [
      'else if(e.commands.has(l)){let u=(e.state.env.get("PATH")',
      'else if(e.commands.has(l)||await Q3(e,l)){let u=(e.state.env.get("PATH")',
    ],
  ],
  "awk's printf ignores flags of %f and shortens exponents": [
    ['let S=fixes.fixed(w,x);', 'let S=fixes.formatNumber(`%${u}${f}.${x}f`,String(w))??fixes.fixed(w,x);'],
    ['let S=w.toExponential(x);', 'let S=w.toExponential(x).replace(/(e[+-])(\\d)$/,"$10$2");'],
  ],
  'arithmetic evaluates a key such as 1,2': [
    [
      'let n=await $e(this.ctx,t.expression.expression),r=Nt(n!==0)',
      'let s=t.expression.originalText??"",n=await $e(this.ctx,(/\\[[^\\]]*[,:]/.test(s)?_e(new xe,await fixes.expand(this.ctx,s)):t.expression).expression),r=Nt(n!==0)',
    ],
  ],
  'awk ignores -v OFS=… and the other built-in variables': [
    [
      'p.ARGC=a.length+1,',
      '["FS","OFS","ORS","OFMT","SUBSEP"].forEach(name=>name in i&&xi(p,name,i[name])),…',
    ],
  ],
  'sed reads an escaped backslash twice, keeps the one in a\\text, and ignores the number in 2g': [
    [':o+="\\\\"):a===`\n`?', ':o+="\\\\\\\\"):a===`\n`?'],
    [
      'readTextCommand(t,n,r){',
      '…if(/^\\\\[^\\s\\\\]/.test(this.input.slice(this.pos,this.pos+2)))this.advance();',
    ],
    ['o.nthOccurrence>0&&!o.global){', 'o.nthOccurrence>0){'],
    ['if(d++,d===p){', 'if(d++,d===p||o.global&&d>p){'],
  ],
  'sed prints \\x41 as letters': [
    [
      'let o=parseInt(i,10);if(o===0){r+=t,s+=2;continue}',
      'if(/^x[\\da-f]{2}/i.test(e.slice(s+1))){r+=String.fromCharCode(parseInt(e.slice(s+2,s+4),16)),s+=4;continue}…',
    ],
  ],
};

/** Typed in src/lib/sandbox/bash/library.ts. */
export const EXPORTS = `
export const fixes = {};
export const internals = {
  Interpreter: ia, ExitError: ge, parse: or, runPipeline: l8, isolate: th,
  expandWord: Be, expandFields: dr, textOf: Uc, expandTarget: U4, expandHereDocument: UO, decode: fe, encode: Pn,
};`;
