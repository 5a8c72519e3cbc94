import { Pipe } from '../io/pipe';
import { success, type Ast, type ExecResult } from '../library';
import type { Shell } from './shell';

/** Runs the commands of a pipeline side by side, each in a shell of its own. */
export async function runStages(
  shell: Shell,
  { commands, pipeStderr }: Ast.PipelineNode,
): Promise<ExecResult> {
  const { options, shoptOptions } = shell.ctx.state;
  const outer = shell.descriptors;
  const pipes = commands.slice(1).map(() => new Pipe());

  const stages = commands.map(async (command, index) => {
    const [source, target] = [pipes[index - 1], pipes[index]];
    const descriptors = new Map(outer);
    if (source) descriptors.set(0, { input: source.input });
    if (target) descriptors.set(1, { output: target });
    if (target && pipeStderr?.[index]) descriptors.set(2, { output: target });
    const stage = !target && shoptOptions.lastpipe ? shell : shell.fork();
    const run = (): Promise<ExecResult> => stage.executeCommand(command, '');
    try {
      await source?.opened();
      stage.descriptors = descriptors;
      return (await (stage === shell ? run() : stage.subshell(run))).exitCode;
    } finally {
      stage.descriptors = outer;
      source?.closeReader();
      target?.closeWriter();
    }
  });

  await Promise.allSettled(stages);
  const statuses = await Promise.all(stages);
  const exitCode = (options.pipefail ? statuses.findLast(Boolean) : statuses.at(-1)) ?? 0;
  return { ...success(), exitCode, internalPipeStatusOverride: statuses };
}
