import type { Edit } from './edit.ts';

/** Edits to arithmetic and the comparison of integers. */
export const ARITHMETIC: Edit[] = [
  {
    change: 'Calculates with 64 bits.',
    script: 'integers.sh',
    find: 'function mO(e,t,n){',
    replace: '…let w=fixes.calculate(e,t,n);if(w!==void 0)return w;',
  },
  {
    change: 'Calculates +=, *= and the like with 64 bits.',
    script: 'arithmetic-edges.sh',
    find: 'function z4(e,t,n){',
    replace: '…if(n!=="=")return mO(e,t,n.slice(0,-1));',
  },
  {
    change: 'Calculates unary + and ~ with 64 bits.',
    script: 'arithmetic-edges.sh',
    find: 'case"+":return+e;case"!":return e===0?1:0;case"~":return~e;',
    replace: 'case"!":return e===0?1:0;case"~":return mO(-1,e,"-");',
  },
  {
    change: 'Reads a long constant exactly.',
    script: 'arithmetic-edges.sh',
    find: 'function Wo(e){',
    replace: '…if(/^([1-9]\\d{15,}|0x[\\da-f]{13,})$/i.test(e))return fixes.integer(e);',
  },
  {
    change: 'Reads a long value of a variable exactly.',
    script: 'arithmetic-edges.sh',
    find: 'let r=Number.parseInt(t,10);if(!Number.isNaN(r)&&/^-?\\d+$/.test(t.trim()))return r;',
    replace: 'if(/^-?[1-9]\\d*$/.test(t))return fixes.integer(t);',
  },
  {
    change: 'Reads a long value exactly where the variable is named without $.',
    script: 'integers.sh',
    find: 'let s=Number.parseInt(r,10);if(!Number.isNaN(s)&&/^-?\\d+$/.test(r.trim()))return s;',
    replace: 'if(/^(0|-?[1-9]\\d*)$/.test(r))return fixes.integer(r);',
  },
  {
    change: 'Evaluates the old value in +=, *= and the like, in place of reading its digits.',
    script: 'arithmetic-edges.sh',
    find: 'c=Number.parseInt(a||"0",10)||0,u=await s(t.value)',
    replace: 'c=t.operator==="="?0:await wO(e,a,r),u=await s(t.value)',
  },
  {
    change: 'Calculates ++ and -- with 64 bits.',
    script: 'integers.sh',
    find: 'l=Number.parseInt(await je(e,o),10)||0,a=t.operator==="++"?l+1:l-1',
    replace: 'l=i,a=mO(l,1,t.operator[0])',
  },
  {
    change: 'Expands all of $((…)) before it is parsed.',
    script: 'arithmetic-expansion.sh',
    find: 'if(s&&/\\$[a-zA-Z_][a-zA-Z0-9_]*(?![{[(])/.test(s)){let o=await Iw(e,s)',
    replace: 'if(s&&/[$`]/.test(s)){let o=await fixes.expand(e,s)',
  },
  {
    change: 'Runs $(…) inside ((…)) in a subshell, and evaluates its output.',
    script: 'arithmetic-edges.sh',
    find: 'case"ArithCommandSubst":{',
    replace: '…return wO(e,await fixes.expand(e,"$("+t.command+")"),r);',
  },
  {
    change: 'Evaluates the value of ${…} inside ((…)), in place of reading its digits.',
    script: 'arithmetic-edges.sh',
    find: 'case"ArithBracedExpansion":{let i=await Jl(e,t.content);return Number.parseInt(i,10)||0}',
    replace: 'case"ArithBracedExpansion":return wO(e,await Jl(e,t.content),r);',
  },
  {
    change: 'Gives ${…} inside ((…)) all the forms that it has elsewhere.',
    script: 'arithmetic-edges.sh',
    find: 'async function Jl(e,t){',
    replace: '…return fixes.expand(e,"${"+t+"}");',
  },
  {
    change: 'Compares long integers exactly in [ … ].',
    script: 'integers.sh',
    find: '{value:t?-n:n,valid:!0}}function IO(',
    replace: '{value:fixes.integer((t?"-":"")+e),valid:!0}}function IO(',
  },
  {
    change: 'Compares long integers exactly in [[ … ]].',
    script: 'integers.sh',
    find: 'function K4(e){',
    replace: '…if(/^-?[1-9]\\d*$/.test(e))return fixes.integer(e);',
  },
  {
    change: 'Says why [ a -eq 1 ] fails.',
    script: 'arithmetic-edges.sh',
    find: '!o.valid||!l.valid?X("","",2):Nt(ic(s,',
    replace: '!o.valid||!l.valid?K(`bash: [: ${o.valid?i:r}: integer expression expected\\n`,2):Nt(ic(s,',
  },
  {
    change: 'Takes a key such as 1,2 inside ((…)) as text.',
    script: 'arithmetic-keys.sh',
    find: 'let n=await $e(this.ctx,t.expression.expression),r=Nt(n!==0)',
    replace:
      'let s=t.expression.originalText??"",n=await $e(this.ctx,(/\\[[^\\]]*[,:]/.test(s)?_e(new xe,await fixes.expand(this.ctx,s)):t.expression).expression),r=Nt(n!==0)',
  },
  {
    change: 'Reads << inside ((…)) as a shift, not as a here-document.',
    script: 'arithmetic-edges.sh',
    find: 'this.pendingHeredocDelimiterMode=!1,this.makeToken(v.DLESS,',
    replace: 'this.dparenDepth>0||(this.pendingHeredocDelimiterMode=!1),this.makeToken(v.DLESS,',
  },
];
