import { expandFields, parseWord, success, type Ast, type ExecResult } from '../library';
import type { Shell } from './shell';

/** `select` as a `while` loop whose condition shows the menu and reads the choice. */
export function selectLoop(shell: Shell, node: Ast.ForNode): Ast.WhileNode {
  const { ctx } = shell;
  let items: string[] | undefined;
  let menuShown = false;

  async function choose(): Promise<ExecResult> {
    if (!items) {
      items = [];
      for (const word of node.words ?? [parseWord('"$@"')])
        items.push(...(await expandFields(ctx, word)).values);
    }
    const menu = items.map((item, index) => `${index + 1}) ${item}\n`).join('');
    while (items.length > 0) {
      if (shell.input.kind === 'console')
        await shell.prompt((menuShown ? '' : menu) + (ctx.state.env.get('PS3') ?? '#? '));
      if ((await shell.runCommand('read', [], [], '', true)).exitCode !== 0) break;
      const reply = ctx.state.env.get('REPLY') ?? '';
      menuShown = reply !== '';
      if (!menuShown) continue;
      ctx.state.env.set(node.variable, items[Number(reply) - 1] ?? '');
      return success();
    }
    return { ...success(items.length > 0 ? '\n' : ''), exitCode: 1 };
  }

  const condition = shell.statement(async () => shell.send(await choose()));
  return { type: 'While', condition: [condition], body: node.body, redirections: node.redirections };
}
