import type {
  AnyNode,
  CallExpression,
  ForStatement,
  Function as FunctionNode,
  NewExpression,
  Node,
  Program,
  WhileStatement,
} from 'acorn';
import { ancestor, findNodeAt } from 'acorn-walk';
import { INSERTS } from '../loop-step';

export interface Insertion {
  /** An offset in the script's text. */
  at: number;
  /** Has no line break, so lines keep their numbers. */
  text: string;
}

/**
 * What to insert into a script so that `runtime/loop-guard.ts` can end it. Insertions at one offset must keep their
 * order. Every turn of a loop takes a step. So does every call of a function, since recursion and chains of promises
 * need no loop to run for ever.
 */
export function loopGuards(program: Program): Insertion[] {
  const insertions: Insertion[] = [];
  const insert = (at: number, name: keyof typeof INSERTS): void =>
    void insertions.push({ at, text: INSERTS[name](String(at)) });
  const guardBody = ({ body }: { body: Node }): void => insert(body.start, 'beforeLoopBody');

  function guardLoop(loop: ForStatement | WhileStatement, _: unknown, ancestors: Node[]): void {
    const init = loop.type === 'ForStatement' ? loop.init : undefined;
    if (!loop.test || !followsAnd(loop.test) || !canBatch(loop, ancestors)) return guardBody(loop);
    insert(loop.start, init ? 'beforeFor' : 'beforeWhile');
    if (init) insert(init.end, 'afterDeclaration');
    insert(loop.test.start, 'beforeTest');
  }

  function guardFunction({ body }: FunctionNode): void {
    if (body.type !== 'BlockStatement') return insert(body.start, 'beforeArrowResult');
    // A directive, such as "use strict", counts only before all other statements.
    const directive = body.body.findLast((statement) => 'directive' in statement);
    insert(directive?.end ?? body.start + 1, 'beforeStatements');
  }

  function guardText({ callee, arguments: values }: CallExpression | NewExpression): void {
    const name = callee.type === 'Identifier' ? callee.name : undefined;
    const code = name === 'eval' ? values[0] : name === 'Function' ? values.at(-1) : undefined;
    if (!code || code.type === 'SpreadElement') return;
    insert(code.start, 'beforeText');
    insert(code.end, 'afterText');
  }

  ancestor(program, {
    CallExpression: guardText,
    NewExpression: guardText,
    WhileStatement: guardLoop,
    ForStatement: guardLoop,
    DoWhileStatement: guardBody,
    ForInStatement: guardBody,
    ForOfStatement: guardBody,
    Function: guardFunction,
  });
  // A node is visited after those inside it, and its text has to come before theirs.
  return insertions.reverse().sort((a, b) => a.at - b.at);
}

/** Whether a loop keeps its meaning in batches, and has turns so quick that a batch needs no check. */
function canBatch(loop: ForStatement | WhileStatement, ancestors: Node[]): boolean {
  return (
    // Elsewhere the counter would be a global.
    ancestors.some(({ type }) => type.includes('Function')) &&
    ancestors.at(-2)?.type !== 'LabeledStatement' &&
    (loop.type === 'WhileStatement' || !loop.init || loop.init.type === 'VariableDeclaration') &&
    !findNodeAt(loop, undefined, undefined, (_, node) => node !== loop && !isArithmetic(node as AnyNode))
  );
}

/** Whether an expression stays whole after `&&`. */
function followsAnd(node: AnyNode): boolean {
  return node.type === 'LogicalExpression'
    ? node.operator === '&&'
    : !/^(Sequence|Assignment|Conditional)/.test(node.type);
}

function isArithmetic(node: AnyNode): boolean {
  if (node.type === 'CallExpression') {
    const owner = node.callee.type === 'MemberExpression' ? node.callee.object : undefined;
    return owner?.type === 'Identifier' && owner.name === 'Math';
  }
  // A named property may be slow to set, as in `list.innerHTML += row`.
  if (node.type === 'AssignmentExpression')
    return node.left.type !== 'MemberExpression' || node.left.computed;
  return !/^(For|New|Await|Yield|Import|Spread|Tagged|Class)|While|Function/.test(node.type);
}
