/*
 * Rewrites a module as a function, without moving any line. A worker's own modules would not do: they cannot find each
 * other by path, and `require` could not wait for them.
 */
import { parse, type AnyNode, type Identifier, type Literal, type Pattern, type Program } from 'acorn';
import { full } from 'acorn-walk';
import { boundNames } from '../../bound-names';

/** A place where a module names another. */
export interface Request {
  specifier: string;
  line: number;
  column: number;
}

/** A name that is taken from the module `from`, an index into `imports`. No `name` stands for the whole namespace. */
export interface Binding {
  from: number;
  name?: string;
}

export interface Transformed {
  /** `async` is an ES module with a top-level `await`. */
  format: 'commonjs' | 'module' | 'async';
  /** The start of a function's body, on one line. An ES module calls `$node.link`, and then yields. */
  head: string;
  body: string;
  imports: Request[];
  /** What it passes to `require` as a literal. */
  requires: string[];
  /** In the order of the setters that are given to `$node.link`. */
  bindings: Binding[];
  reexports: Map<string, Binding>;
  /** The indexes of the imports in `export * from`. */
  stars: number[];
}

/** At one position, edits are applied in this order. */
const [CLOSE, AFTER_STATEMENT, OPEN, REPLACE] = [0, 1, 2, 3];

interface Edit {
  start: number;
  end?: number;
  text: string;
  order: number;
}

type AcornError = SyntaxError & { pos: number };

/** Without a declared format, code is CommonJS unless only an ES module could hold it. */
function parseAs(code: string, declared?: 'commonjs' | 'module'): Program {
  const as = (sourceType: 'commonjs' | 'module'): Program =>
    parse(code, { ecmaVersion: 'latest', sourceType, locations: true });
  if (declared) return as(declared);
  try {
    return as('commonjs');
  } catch (first) {
    try {
      return as('module');
    } catch (second) {
      throw (first as AcornError).pos > (second as AcornError).pos ? first : second;
    }
  }
}

function declaredBy(node: AnyNode | null | undefined): string[] {
  if (node?.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => boundNames(id));
  return (node?.type === 'FunctionDeclaration' || node?.type === 'ClassDeclaration') && node.id
    ? [node.id.name]
    : [];
}

const nameOf = (node: Identifier | Literal): string =>
  node.type === 'Identifier' ? node.name : String(node.value);

/** The names that lead to the collection that a call such as `this.rows.push(…)` adds to, or none. */
function collectionOf(callee: AnyNode): string[] {
  const names: string[] = [];
  let node = callee;
  for (; node.type === 'MemberExpression'; node = node.object) {
    if (node.computed || node.optional || node.property.type !== 'Identifier') return [];
    names.unshift(node.property.name);
  }
  if (!['push', 'unshift', 'add', 'set'].includes(names.pop() ?? '')) return [];
  if (node.type === 'ThisExpression') return ['this', ...names];
  return node.type === 'Identifier' ? [node.name, ...names] : [];
}

/** Takes the heap guard's calls out of a function's text, which a script may write to a page or evaluate elsewhere. */
export function withoutHeapGuard(code: string): string {
  return code.replace(/ \$node\.grew\([^,]+,"[^"]*",|\/\*grew\*\/\)/g, '');
}

/** Throws acorn's `SyntaxError`, which has a `loc`. */
export function transform(source: string, declared?: 'commonjs' | 'module'): Transformed {
  const code = source.replace(/^#!/, '//');
  const program = parseAs(code, declared);
  const result: Transformed = {
    format: program.sourceType === 'module' ? 'module' : 'commonjs',
    head: '',
    body: '',
    imports: [],
    requires: [],
    bindings: [],
    reexports: new Map(),
    stars: [],
  };
  const edits: Edit[] = [];
  const locals: string[] = [];
  /** Local names by exported name. */
  const exports = new Map<string, string>();

  function replace(start: number, end: number, text: string): void {
    const blank = code.slice(start, end).replace(/[^\n]/g, ' ');
    edits.push({
      start,
      end,
      text: text + blank.replace(new RegExp(`^ {0,${text.length}}`), ''),
      order: REPLACE,
    });
  }
  function request({ value, loc }: Literal): number {
    const { line = 1, column = 0 } = loc?.start ?? {};
    return result.imports.push({ specifier: String(value), line, column }) - 1;
  }

  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') {
      const from = request(node.source);
      for (const each of node.specifiers) {
        const named = each.type === 'ImportSpecifier' ? nameOf(each.imported) : 'default';
        result.bindings.push({ from, name: each.type === 'ImportNamespaceSpecifier' ? undefined : named });
        locals.push(each.local.name);
      }
      replace(node.start, node.end, ';');
    } else if (node.type === 'ExportAllDeclaration') {
      const from = request(node.source);
      if (node.exported) result.reexports.set(nameOf(node.exported), { from });
      else result.stars.push(from);
      replace(node.start, node.end, ';');
    } else if (node.type === 'ExportNamedDeclaration') {
      const from = node.source ? request(node.source) : undefined;
      for (const { local, exported } of node.specifiers) {
        if (from === undefined) exports.set(nameOf(exported), nameOf(local));
        else result.reexports.set(nameOf(exported), { from, name: nameOf(local) });
      }
      for (const name of declaredBy(node.declaration)) exports.set(name, name);
      replace(node.start, node.declaration?.start ?? node.end, ';');
    } else if (node.type === 'ExportDefaultDeclaration') {
      const [name] = declaredBy(node.declaration);
      exports.set('default', name ?? '$default');
      const keywords = /^export[^]*?default/.exec(code.slice(node.start, node.declaration.start))?.[0] ?? '';
      replace(node.start, node.start + keywords.length, name ? ';' : ';let $default=');
      edits.push({ start: node.end, text: ';$node.changed();', order: AFTER_STATEMENT });
    }
  }

  // An import is a variable that is set again whenever the exporting module may have changed it.
  const exported = new Set(exports.values());
  const exportsAny = (names: string[]): boolean => names.some((name) => exported.has(name));
  for (const node of program.body) {
    if (exportsAny(declaredBy(node.type === 'ExportNamedDeclaration' ? node.declaration : node)))
      edits.push({ start: node.end, text: ';$node.changed();', order: AFTER_STATEMENT });
  }

  const awaits: number[] = [];
  full(program, (node) => {
    const { start, end } = node;
    if (node.type === 'ImportExpression') replace(start, start + 'import'.length, '$node.import');
    else if (node.type === 'MetaProperty' && node.meta.name === 'import') replace(start, end, '$node.meta');
    else if (node.type === 'AssignmentExpression' || node.type === 'UpdateExpression') {
      if (!exportsAny(boundNames(node.type === 'UpdateExpression' ? (node.argument as Pattern) : node.left)))
        return;
      edits.push({ start, text: ' $node.changed(', order: OPEN }, { start: end, text: ')', order: CLOSE });
    } else if (node.type === 'CallExpression') {
      const [root, ...path] = node.optional ? [] : collectionOf(node.callee);
      const text = ` $node.grew(${root},"${path.join('.')}",`;
      if (root) edits.push({ start, text, order: OPEN }, { start: end, text: '/*grew*/)', order: CLOSE });
      const [first] = node.arguments;
      if (node.callee.type === 'Identifier' && node.callee.name === 'require' && first?.type === 'Literal')
        result.requires.push(String(first.value));
    } else if (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await))
      awaits.push(start);
    // The walk visits a function after its body, so the awaits that are left at the end are at the top level.
    else if (node.type.includes('Function')) while ((awaits.at(-1) ?? -1) >= start) awaits.pop();
  });

  let done = 0;
  // The walk meets an inner expression first, and the outer one must open before it.
  edits.reverse().sort((a, b) => a.start - b.start || a.order - b.order);
  for (const { start, end = start, text } of edits) {
    result.body += code.slice(done, start) + text;
    done = end;
  }
  result.body += code.slice(done);
  if (result.format === 'commonjs') return result;

  const getters = [...exports].map(([name, local]) => `[${JSON.stringify(name)},()=>${local}]`);
  const setters = locals.map((local) => `($value)=>${local}=$value`);
  const variables = locals.map((local) => `let ${local};`).join('');
  result.head = `"use strict";${variables}$node.link([${getters}],[${setters}]);yield;`;
  if (awaits.length > 0) result.format = 'async';
  return result;
}
