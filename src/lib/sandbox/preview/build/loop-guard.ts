import type { Function as FunctionNode, Node, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { BEFORE, step } from '../loop-step';

export interface Insertion {
  /** An offset in the script's text. */
  at: number;
  /** Has no line break, so lines keep their numbers. */
  text: string;
}

/**
 * What to insert into a script, in order, so that `runtime/loop-guard.ts` can end it. Every turn of a loop takes a
 * step. So does every call of a function, since recursion and chains of promises need no loop to run for ever.
 */
export function loopGuards(program: Program): Insertion[] {
  const insertions: Insertion[] = [];
  const insert = (at: number, before: keyof typeof BEFORE): void =>
    void insertions.push({ at, text: BEFORE[before](step(at)) });
  const guardLoop = ({ body }: { body: Node }): void => insert(body.start, 'statement');

  function guardFunction({ body }: FunctionNode): void {
    if (body.type !== 'BlockStatement') return insert(body.start, 'expression');
    // A directive, such as "use strict", counts only before all other statements.
    const directive = body.body.findLast((statement) => 'directive' in statement);
    insert(directive?.end ?? body.start + 1, 'functionBody');
  }

  simple(program, {
    WhileStatement: guardLoop,
    DoWhileStatement: guardLoop,
    ForStatement: guardLoop,
    ForInStatement: guardLoop,
    ForOfStatement: guardLoop,
    Function: guardFunction,
  });
  return insertions.sort((a, b) => a.at - b.at);
}
