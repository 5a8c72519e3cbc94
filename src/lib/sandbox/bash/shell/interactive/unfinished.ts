import { parse, type Ast } from '../../library';

const NEXT_LINE = 'next-line';

/**
 * Whether Bash would ask for a further line before it runs this. The library forgives some open ends, such as a final
 * `|`, so a line is added: if that is not a command of its own, something before it has taken it in.
 */
export function isUnfinished(code: string): boolean {
  try {
    parse(`${code}\n`);
  } catch (error) {
    const { message, token } = error as Error & { token?: { type: string; line: number } };
    // The end of a `$(…)` counts as an end of input too, but lies on an earlier line.
    return token
      ? token.type === 'EOF' && token.line > code.split('\n').length
      : /unexpected EOF/.test(message);
  }
  try {
    const { statements } = parse(`${code}\n${NEXT_LINE}`);
    return !statements.some(({ deferredError }) => deferredError) && !isNextLine(statements.at(-1));
  } catch {
    return false;
  }
}

function isNextLine(statement: Ast.StatementNode | undefined): boolean {
  const command = statement?.pipelines[0]?.commands[0];
  const [part] = (command?.type === 'SimpleCommand' && command.name?.parts) || [];
  return part?.type === 'Literal' && part.value === NEXT_LINE;
}
