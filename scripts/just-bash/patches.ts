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
  'a command cannot wait for typed input': [
    ['get stdin(){return p=!0,d}', 'get stdin(){return i.onStdin?.(),p=!0,d}'],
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
  "jq's @csv leaves strings unquoted": [
    ['return i.includes(",")||i.includes(\'"\')||i.includes(`\n`)||i.includes("\\r")?', 'return true?'],
  ],
  'a word ignores namerefs to arrays, and changes the case of one element': [
    ['async function dr(e,t){', '…t=fixes.mendArrays(e.state,t);'],
    ['async function Be(e,t){', '…t=fixes.mendArrays(e.state,t);'],
  ],
  'read leaves UTF-8 undecoded': [['x===`\n`&&S.endsWith(`\n`)&&(S=S.slice(0,-1));', '…S=fe(S);']],
  'printf rounds halves up and misprints %g and large or negative integers': [
    ['function ib(e,t,n,r){', '…let z=fixes.formatNumber(e,n);if(z!==void 0)return{value:z};'],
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
  'jq orders only numbers and strings, and unique does not sort': [
    ['function Co(e,t){', '…return fixes.compareJson(e,t);'],
    [
      'i.has(a)||(i.add(a),o.push(l))}return[o]}return[null];case"tojson"',
      'i.has(a)||(i.add(a),o.push(l))}return[o.sort(Co)]}return[null];case"tojson"',
    ],
  ],
  'jq gives null for an error of type': [
    [
      's&&typeof s=="object"?Object.values(s):[])}case"Pipe"',
      's&&typeof s=="object"?Object.values(s):fixes.refuseJson("iterated over",s))}case"Pipe"',
    ],
    ['?xu(a,c):null;', '?xu(a,c):fixes.refuseJson("added",a,c);'],
    [
      'cannot be subtracted`)}return null',
      'cannot be subtracted`)}return fixes.refuseJson("subtracted",a,c)',
    ],
    ['?a.split(c):null;', '?a.split(c):fixes.refuseJson("divided",a,c);'],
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
  'mapfile leaves UTF-8 undecoded': [['function _p(e,t,n){', '…n=fe(n||e.state.groupStdin||"");']],
};

/** Typed in src/lib/sandbox/bash/library.ts. */
export const EXPORTS = `
export const fixes = {};
export const internals = {
  Interpreter: ia, ExitError: ge, parse: or, runPipeline: l8, isolate: th,
  expandWord: Be, expandFields: dr, textOf: Uc, decode: fe, encode: Pn,
};`;
