/** The syntax tree of an awk program. */

export type Target =
  | { type: 'variable'; name: string }
  | { type: 'element'; name: string; keys: Expression[] }
  | { type: 'field'; index: Expression };

export type Expression =
  | Target
  | { type: 'constant'; value: string | number }
  | { type: 'regex'; source: string }
  /** What stands in brackets. Only `print` and `in` take more than one item. */
  | { type: 'group'; items: Expression[] }
  | { type: 'unary'; operator: string; operand: Expression }
  /** The operator of a concatenation is a space. */
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'choice'; test: Expression; yes: Expression; no: Expression }
  | { type: 'assign'; operator: string; target: Target; value: Expression }
  | { type: 'postfix'; step: number; target: Target }
  | { type: 'in'; keys: Expression[]; name: string }
  | { type: 'call'; name: string; args: Expression[] }
  | { type: 'getline'; target?: Target; file?: Expression; command?: Expression };

export type Statement =
  | { type: 'block'; body: Statement[] }
  | { type: 'expression'; value: Expression }
  | { type: 'print' | 'printf'; args: Expression[]; mode?: string; destination?: Expression }
  | { type: 'if'; test: Expression; yes: Statement; no?: Statement }
  | {
      type: 'loop';
      start?: Expression;
      test?: Expression;
      step?: Expression;
      body: Statement;
      testsLast?: boolean;
    }
  | { type: 'each'; target: Target; name: string; body: Statement }
  | { type: 'delete'; name: string; keys?: Expression[] }
  | { type: Jump; value?: Expression };

export type Jump = 'break' | 'continue' | 'next' | 'nextfile' | 'exit' | 'return';

export interface Rule {
  from?: Expression;
  to?: Expression;
  action: Statement;
}

export interface Program {
  begin: Statement[];
  rules: Rule[];
  end: Statement[];
  functions: Map<string, { parameters: string[]; body: Statement }>;
  /** The names of the functions that it calls. */
  calls: Set<string>;
  /** Whether it has a `getline` that takes the main input. */
  readsInput: boolean;
}

export const isTarget = (node: Expression): node is Target =>
  ['variable', 'element', 'field'].includes(node.type);
