import { messageOf } from '$lib/domain/errors';
import type { LabelledToolCall, ToolOutcome } from '$lib/domain/events';
import { spill } from '$lib/workspace/spill';
import { resultRoom } from './room';
import type { Run } from './run';
import { setupOf, type Setup } from './setup';
import type { Tool } from './tools/tool';

/** Validates a call, gets it approved if need be, runs it and logs the result. A bad call is told how to mend itself. */
export async function answerCall(run: Run, tools: Tool[], call: LabelledToolCall): Promise<ToolOutcome> {
  run.signal.throwIfAborted();
  const outcome = await perform(run, tools, call).catch((error: unknown): ToolOutcome => {
    if (run.signal.aborted)
      return { title: `${call.label} · stopped`, output: 'The user stopped this call.', failed: true };
    return { title: `${call.label} · failed`, output: messageOf(error), failed: true };
  });
  run.append({
    kind: 'tool-result',
    callId: call.id,
    tool: call.name,
    ...outcome,
    output: await fit(run, call, outcome.output),
  });
  return outcome;
}

async function perform(run: Run, tools: Tool[], call: LabelledToolCall): Promise<ToolOutcome> {
  const tool = tools.find(({ spec }) => spec.name === call.name);
  if (!tool)
    throw new Error(
      `There is no tool named ${call.name}. Use one of: ${tools.map(({ spec }) => spec.name).join(', ')}.`,
    );
  const input = tool.parse(parseArguments(call.arguments));
  const prepared = (await tool.prepare?.(input, run)) ?? input;
  const risk = await tool.risk?.(prepared, run);
  const approval = risk && (await requireStillOn(run, tool)).approval;
  if (risk && (approval === 'always' || (approval === 'risky' && risk.reasons.length > 0))) {
    const { approved, always, reason } = await run.ask({ ...risk, tool: call.name, label: call.label });
    const output = `The user denied this call.${reason ? ` Their reason: ${reason}` : ''}`;
    if (!approved) return { title: `${call.label} · denied`, output, failed: true };
    await requireStillOn(run, tool);
    if (always) await tool.trust?.(run);
  }
  run.show({ activity: call.label, draft: tool.draft?.(input as never) });
  return tool.run(prepared, run, approval);
}

function identity({ target, spec }: Tool): string {
  return target ?? spec.name;
}

/** The tools of a request that are on now. They keep the names that it gave them, which others may since have taken. */
export async function stillOffered(run: Run, offered: Tool[]): Promise<Tool[]> {
  const present = new Set((await setupOf(run)).tools.map(identity));
  return offered.filter((tool) => present.has(identity(tool)));
}

/** The user can switch a tool off, in any tab, while its call waits for approval or for the calls before it. */
async function requireStillOn(run: Run, tool: Tool): Promise<Setup> {
  await run.services.store.refresh();
  const setup = await setupOf(run);
  if (setup.tools.some((each) => identity(each) === identity(tool))) return setup;
  throw new Error('The user has switched this tool off or changed it, so the call was not made.');
}

function parseArguments(json: string): unknown {
  try {
    // Some servers send nothing at all for a tool that takes no arguments.
    return JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new Error(`The arguments are not valid JSON (${messageOf(error)}). Send the call again.`, {
      cause: error,
    });
  }
}

/** A long result is saved as a file, where the model can read the rest. The tool has acted, so this must not fail. */
async function fit(run: Run, call: LabelledToolCall, output: string): Promise<string> {
  const room = resultRoom(run);
  if (output.length <= room) return output;
  const rest = await spill(run.session.workspace, call.name.replace(/\W/g, '_'), output).then(
    (path) => `The whole result is in ${path}: use read_file or search_files.`,
    (error: unknown) => `The rest could not be saved. ${messageOf(error)}`,
  );
  return `${output.slice(0, room).toWellFormed()}\n[Cut at ${room} of ${output.length} characters. ${rest}]`;
}
