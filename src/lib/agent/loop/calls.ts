import { messageOf } from '$lib/base/errors';
import type { LabelledToolCall, ToolOutcome } from '$lib/domain/conversation/events';
import { saveToolOutput } from '$lib/workspace/files/tool-output';
import { turnRulesOf } from '../feature';
import { setupOf, type Setup } from '../prompt/setup';
import { maxResultLength } from '../result-length';
import type { Run } from '../run';
import { findTool, type Tool } from '../tool';

const MAX_SIDE_BY_SIDE = 8;

/** Runs a call that has been checked and approved. */
type Start = (earlierResults: Promise<unknown>) => Promise<ToolOutcome> | ToolOutcome;

/** Answers a reply's calls and logs the results, in order. Neighbouring calls that only read run side by side. */
export async function answerCalls(
  run: Run,
  tools: Tool[],
  calls: LabelledToolCall[],
): Promise<ToolOutcome[]> {
  const outcomes: ToolOutcome[] = [];
  for (const batch of batchesOf(calls, tools)) {
    run.signal.throwIfAborted();
    // The user is asked one question at a time, and no call's progress hides a question.
    const starts = new Map<LabelledToolCall, Start>();
    for (const call of batch)
      starts.set(
        call,
        await approve(run, tools, call).catch((error: unknown) => () => failure(run, call, error)),
      );
    const results: Promise<ToolOutcome>[] = [];
    for (const [call, start] of starts) results.push(answer(run, call, start, Promise.allSettled(results)));
    outcomes.push(...(await Promise.all(results)));
  }
  return outcomes;
}

function batchesOf(calls: LabelledToolCall[], tools: Tool[]): LabelledToolCall[][] {
  const onlyReads = ({ name }: LabelledToolCall): boolean => findTool(tools, name)?.readOnly === true;
  const batches: LabelledToolCall[][] = [];
  for (const call of calls) {
    const last = batches.at(-1);
    if (last && last.length < MAX_SIDE_BY_SIDE && [...last, call].every(onlyReads)) last.push(call);
    else batches.push([call]);
  }
  return batches;
}

/** Validates a call and gets it approved if need be. A bad call is told how to correct itself. */
async function approve(run: Run, tools: Tool[], call: LabelledToolCall): Promise<Start> {
  run.signal.throwIfAborted();
  const tool = findTool(tools, call.name);
  if (!tool)
    throw new Error(
      `There is no tool named ${call.name}. Use one of: ${tools.map(({ spec }) => spec.name).join(', ')}.`,
    );
  const input = tool.parse(call.arguments);
  await turnRulesOf(run)?.checkCall(tool, input);
  const prepared = (await tool.prepare?.(input, run)) ?? input;
  const risk = await tool.risk?.(prepared, run);
  const approval = risk && (await requireStillOffered(run, tool)).approval;
  if (risk && (approval === 'always' || (approval === 'risky' && risk.reasons.length > 0))) {
    const { approved, always, reason } = await run.ask({ label: call.label, ...risk, tool: call.name });
    const output = `The user denied this call.${reason ? ` Their reason: ${reason}` : ''}`;
    if (!approved) return () => ({ title: `${call.label} · denied`, output, failed: true });
    if (always) await requireStillOffered(run, tool).then(() => tool.trust?.(run));
  }
  return async (earlierResults) => {
    if (risk) await requireStillOffered(run, tool);
    run.signal.throwIfAborted();
    run.show({ activity: call.label, streamingFile: tool.streamingFile?.(input as never) });
    return tool.run(prepared, run, { approval, earlierResults });
  };
}

async function answer(
  run: Run,
  call: LabelledToolCall,
  start: Start,
  earlierResults: Promise<unknown>,
): Promise<ToolOutcome> {
  const outcome = await Promise.resolve(start(earlierResults)).catch((error: unknown) =>
    failure(run, call, error),
  );
  await earlierResults;
  const output = await fitResult(run, call, outcome.output);
  run.append({ kind: 'tool-result', callId: call.id, tool: call.name, ...outcome, output });
  return outcome;
}

function failure(run: Run, { label }: LabelledToolCall, error: unknown): ToolOutcome {
  return run.signal.aborted
    ? { title: `${label} · stopped`, output: 'The user stopped this call.', failed: true }
    : { title: `${label} · failed`, output: messageOf(error), failed: true };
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
async function requireStillOffered(run: Run, tool: Tool): Promise<Setup> {
  await run.services.store.refresh();
  const setup = await setupOf(run);
  if (setup.tools.some((each) => identity(each) === identity(tool))) return setup;
  throw new Error('The user has switched this tool off or changed it, so the call was not made.');
}

/** A long result is saved as a file, where the model can read the rest. The tool has acted, so this must not fail. */
async function fitResult(run: Run, call: LabelledToolCall, output: string): Promise<string> {
  const room = maxResultLength(run, output);
  if (output.length <= room) return output;
  const rest = await saveToolOutput(run.session.workspace, call.name.replace(/\W/g, '_'), output).then(
    (path) => `The whole result is in ${path}: use read_file or a script.`,
    (error: unknown) => `The rest could not be saved. ${messageOf(error)}`,
  );
  return `${output.slice(0, room).toWellFormed()}\n[Cut at ${room} of ${output.length} characters. ${rest}]`;
}
