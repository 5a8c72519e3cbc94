import type { Edit } from './edit.ts';

/** Edits to awk. */
export const AWK: Edit[] = [
  {
    change: 'Rounds int() toward zero.',
    script: 'awk-edges.sh',
    find: 'e.length===0?0:Math.floor(Un(',
    replace: 'e.length===0?0:Math.trunc(Un(',
  },
  {
    change: 'Rounds %d toward zero.',
    script: 'awk-edges.sh',
    find: 'case"i":{let w=y!==void 0?Math.floor(Number(y))',
    replace: 'case"i":{let w=y!==void 0?Math.trunc(parseFloat(y))',
  },
  {
    change: 'Prints %g as C does.',
    script: 'awk-edges.sh',
    find: 'E.includes("e")&&(E=E.replace(/\\.?0+e/,"e")),f',
    replace: 'E=fixes.general(w,x),f',
  },
  {
    change: 'Takes a concatenation as the file after print >.',
    script: 'awk-files.sh',
    find: '{redirect:">",file:e.parsePrimary()}):e.check(le.APPEND)&&(e.advance(),n={redirect:">>",file:e.parsePrimary()}),{type:"print",',
    replace:
      '{redirect:">",file:rS(e)}):e.check(le.APPEND)&&(e.advance(),n={redirect:">>",file:rS(e)}),{type:"print",',
  },
  {
    change: 'Splits records at RS.',
    script: 'awk-records.sh',
    find: 'let R=E.split(`\n`);if(R.length>0&&R[R.length-1]===""&&R.pop(),R.length>y)',
    replace:
      'let RS=p.vars.RS??"\\n",R=RS===""?E.replace(/^\\n+|\\n+$/g,"").split(/\\n\\n+/):E.split(RS.length>1?new RegExp(RS):RS);if(R.length>0&&R[R.length-1]===""&&R.pop(),R.length>y)',
  },
  {
    change: 'Parses the left of "in" as a match, the next level once concatenation has moved.',
    script: 'awk-concatenation.sh',
    find: 'parseIn(){let t=this.parseConcatenation()',
    replace: 'parseIn(){let t=this.parseMatch()',
  },
  {
    change: 'Concatenates sums, not matches.',
    script: 'awk-concatenation.sh',
    find: 'let t=this.parseMatch();for(;this.canStartExpression()&&!this.isConcatTerminator();){let n=this.parseMatch()',
    replace:
      'let t=this.parseAddSub();for(;this.canStartExpression()&&!this.isConcatTerminator();){let n=this.parseAddSub()',
  },
  {
    change: 'Compares concatenations, not sums.',
    script: 'awk-concatenation.sh',
    find: 'let t=this.parseAddSub();for(;this.match(k.LT,k.LE,k.GT,k.GE,k.EQ,k.NE);){let n=this.advance(),r=this.parseAddSub()',
    replace:
      'let t=this.parseConcatenation();for(;this.match(k.LT,k.LE,k.GT,k.GE,k.EQ,k.NE);){let n=this.advance(),r=this.parseConcatenation()',
  },
  {
    change: 'Creates an element when it is named.',
    script: 'awk-arrays.sh',
    find: 'return Fa(e,t.array,n)}async function NE(',
    replace: 'if(Fa(e,t.array,n)==="")_u(e,t.array,n,"");…',
  },
  {
    change: 'Takes one character that is assigned to FS as it is.',
    script: 'awk-fields.sh',
    find: 'try{e.fieldSep=oe(t)}',
    replace: 'try{e.fieldSep=oe(t.length===1?b0(t):t)}',
  },
  {
    change: 'Takes one character after -F as it is.',
    script: 'awk-fields.sh',
    find: 'function w0(e){if(e===" ")return oe("\\\\s+");',
    replace: '…if(e.length===1)return oe(b0(e));',
  },
  {
    change: 'Lets split() take a pattern in a string, and drop outer blanks.',
    script: 'awk-fields.sh',
    find: 'o=f===" "?oe("\\\\s+"):f}}else t.FS===" "&&(o=oe("\\\\s+"));',
    replace: 'o=f}}if(o===" ")r=r.trim();if(typeof o==="string"&&(o===" "||o.length>1))o=w0(o);',
  },
  {
    change: 'Splits an empty string into no parts.',
    script: 'awk-edges.sh',
    find: 'c=typeof o=="string"?r.split(o,a+1)',
    replace: 'c=r===""?[]:typeof o=="string"?r.split(o,a+1)',
  },
  {
    change: 'Lets length stand without brackets.',
    script: 'awk-edges.sh',
    find: 'key:r}}return{type:"variable",name:t}',
    replace: 'key:r}}return t==="length"?{type:"call",name:t,args:[]}:{type:"variable",name:t}',
  },
  {
    change: 'Counts the elements of an array in length().',
    script: 'awk-arrays.sh',
    find: 'async function rE(e,t,n){',
    replace:
      '…let list=e[0]?.type==="variable"&&t.arrays[yo(t,e[0].name)];if(list)return Object.keys(list).length;',
  },
  {
    change: 'Compares an unset variable as 0, and a string constant as text.',
    script: 'awk-edges.sh',
    find: 'if(IE(n))return OE(r,s,n);',
    replace:
      'if(IE(n)){if(t.left.type==="string"||t.right.type==="string")return OE("s"+et(r),"s"+et(s),n);let zero=(x,v,w)=>v===""&&x.type!=="field"&&Fu(w)?0:v;return OE(zero(t.left,r,s),zero(t.right,s,r),n)}',
  },
  {
    change: 'Turns a fraction into text with six digits.',
    script: 'awk-edges.sh',
    find: 'function et(e){return typeof e=="string"?e:(Number.isInteger(e),String(e))}',
    replace: 'function et(e){return typeof e=="number"&&!Number.isInteger(e)?fixes.general(e,6):String(e)}',
  },
  {
    change: 'Stops at a division by zero.',
    script: 'awk-zero.sh',
    find: 'return jm(i,o,n)}function IE(',
    replace: 'if(o===0&&(n==="/"||n==="%"))throw new Error("division by zero");…',
  },
  {
    change: 'Stops at a function that it does not know.',
    script: 'awk-edges.sh',
    find: 'return s?RE(e,s,n):""',
    replace: 'if(!s)throw new Error(`the function ${t} is not supported`);…',
  },
  {
    change: 'Takes a concatenation as the file after printf >.',
    script: 'awk-edges.sh',
    find: 's={redirect:">",file:e.parsePrimary()}',
    replace: 's={redirect:">",file:rS(e)}',
  },
  {
    change: 'Takes a concatenation as the file after printf >>.',
    script: 'awk-edges.sh',
    find: 's={redirect:">>",file:e.parsePrimary()}',
    replace: 's={redirect:">>",file:rS(e)}',
  },
  {
    change: 'Rounds %f as C does, and heeds its flags.',
    script: 'awk-printf.sh',
    find: 'let S=w.toFixed(x);',
    replace: 'let S=fixes.formatNumber(`%${u}${f}.${x}f`,String(w))??fixes.fixed(w,x);',
  },
  {
    change: 'Prints two digits in the exponent of %e.',
    script: 'awk-printf.sh',
    find: 'let S=w.toExponential(x);',
    replace: 'let S=w.toExponential(x).replace(/(e[+-])(\\d)$/,"$10$2");',
  },
  {
    change: 'Heeds -v for FS, OFS, ORS, OFMT and SUBSEP.',
    script: 'awk-edges.sh',
    find: 'p.ARGC=a.length+1,',
    replace: '["FS","OFS","ORS","OFMT","SUBSEP"].forEach(name=>name in i&&xi(p,name,i[name])),…',
  },
];
