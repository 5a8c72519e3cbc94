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
};

/** Typed in src/lib/sandbox/bash/library.ts. */
export const EXPORTS = `
export const fixes = {};
export const internals = {
  Interpreter: ia, ExitError: ge, parse: or, runPipeline: l8, isolate: th,
  expandWord: Be, expandFields: dr, textOf: Uc, decode: fe, encode: Pn,
};`;
