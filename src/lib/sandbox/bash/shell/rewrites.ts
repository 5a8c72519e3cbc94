/** Changes to the library's syntax tree, where its interpreter would take a command differently from Bash. */
import { ExitError, parseWord, type Ast, type State } from '../library';

function wordsOf(node: Ast.CommandNode): Ast.WordNode[] {
  if (node.type === 'SimpleCommand') return node.args;
  if (node.type === 'Case') return node.items.flatMap(({ patterns }) => patterns);
  return (node.type === 'For' && node.words) || [];
}

/** Without `extglob`, `+(a|b)` is a syntax error. The library would take it for plain text. */
export function refuseExtglob(node: Ast.CommandNode, state: State): void {
  if (state.shoptOptions.extglob) return;
  for (const part of wordsOf(node).flatMap(({ parts }) => parts)) {
    if (part.type === 'Glob' && /^[@*+?!]\(/.test(part.pattern)) {
      throw new ExitError(2, '', `bash: syntax error: ${part.pattern} needs shopt -s extglob\n`);
    }
  }
}

function maySplit(part: Ast.WordPart): boolean {
  if (part.type !== 'DoubleQuoted') return /Expansion|CommandSubstitution/.test(part.type);
  return part.parts.some((inner) => inner.type === 'ParameterExpansion' && inner.parameter.includes('@'));
}

/** The library does not split a name such as `$command` into words. Given no name, it takes the first argument. */
export function withSplitName(node: Ast.SimpleCommandNode): Ast.SimpleCommandNode {
  if (!node.name?.parts.some(maySplit)) return node;
  return { ...node, name: { type: 'Word', parts: [] }, args: [node.name, ...node.args] };
}

/** `$(< file)` is `$(cat < file)`. */
export function withFileRead(script: Ast.ScriptNode): Ast.ScriptNode {
  const [statement] = script.statements;
  const [pipeline] = statement?.pipelines ?? [];
  const [command] = pipeline?.commands ?? [];
  if (!statement || !pipeline || command?.type !== 'SimpleCommand') return script;
  const alone = [script.statements, statement.pipelines, pipeline.commands].every(
    ({ length }) => length === 1,
  );
  if (!alone || command.name || command.assignments.length > 0 || command.redirections[0]?.operator !== '<')
    return script;
  const commands = [{ ...command, name: parseWord('cat') }];
  return { ...script, statements: [{ ...statement, pipelines: [{ ...pipeline, commands }] }] };
}
