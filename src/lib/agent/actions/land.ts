import type { ActionTarget, AssistantEvent, ToolOutcome } from '$lib/domain/events';
import { usesCrlf } from '$lib/domain/text';
import type { Run } from '../run';
import { saveText } from '../tools/file-access';
import { inStyleOf } from '../tools/text-edits';

/** An answer to an open question that has more prose than this explains its code, and does not offer it. */
const MAX_OFFER_PROSE = 200;

/** After a turn: if it answered an action with a code block and wrote no file, the block becomes the result. */
export async function landAnswer(run: Run): Promise<void> {
  const { path } = run;
  const [request, ...turn] = path.slice(path.findLastIndex(({ kind }) => kind === 'user'));
  const target = request?.kind === 'user' ? request.target : undefined;
  const reply = turn.at(-1);
  if (!target || reply?.kind !== 'assistant' || reply.end !== 'done') return;
  if (turn.some((event) => event.kind === 'tool-result' && event.changes?.length)) return;

  const code = await offeredCode(reply, target);
  if (code === undefined) return;
  const outcome = await (target.newFile ? create(run, target.newFile, code) : revise(run, target, code));
  run.append({ kind: 'tool-result', callId: reply.id, tool: 'code_block', ...outcome });
}

async function offeredCode({ text }: AssistantEvent, { open }: ActionTarget): Promise<string | undefined> {
  const { listCodeBlocks } = await import('$lib/markdown/parse');
  const blocks = listCodeBlocks(text).filter(({ fence }) => fence === 'closed');
  // The others show how to run it, or what it prints.
  const code = blocks.toSorted((a, b) => a.code.length - b.code.length).at(-1)?.code;
  if (code === undefined) return undefined;
  return open && (blocks.length > 1 || text.length - code.length > MAX_OFFER_PROSE) ? undefined : code;
}

async function create(run: Run, wanted: string, code: string): Promise<ToolOutcome> {
  const { session } = run;
  const outcome = await saveText(run, session.workspace.freePath(wanted), `${code}\n`, {});
  const canvas = outcome.changes?.[0]?.id;
  if (canvas) session.activate(canvas);
  return { ...outcome, canvas };
}

async function revise(run: Run, { id, path, hash, range }: ActionTarget, code: string): Promise<ToolOutcome> {
  const refuse = (output: string): ToolOutcome => ({ title: `Left ${path} unchanged`, output, failed: true });
  const file = run.session.workspace.get(id);
  if (!file || file.deleted) return refuse('The file has been deleted.');
  const base = await run.services.store.blobs.text(hash);
  if (!range && countLines(code) < countLines(base) / 2) {
    return refuse('The code block is under half as long as the file, so it seems to be only a part of it.');
  }
  const text = range ? splice(base, range, code) : inStyleOf(base, code);
  const outcome = await saveText(run, file.path, text, { base: hash });
  // Having rewritten a selection is not the same as having read the file.
  return range ? { ...outcome, seen: undefined } : outcome;
}

function countLines(text: string): number {
  return text.split('\n').filter((line) => line.trim()).length;
}

/** Models trim what they quote, so the white space around the selection is kept from the file. */
function splice(text: string, { from, to }: { from: number; to: number }, code: string): string {
  const selected = text.slice(from, to);
  const start = to - selected.trimStart().length;
  const end = from + selected.trimEnd().length;
  const indent = /^[ \t]*$/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
  // A selection that starts with its indentation should come back with it. If not, every line has lost it.
  const lost = start > from && /^\S/.test(code) ? indent : '';
  const lines = code.split('\n').map((line) => line && lost + line);
  const body = lines.join(usesCrlf(text) ? '\r\n' : '\n');
  return text.slice(0, start) + body.trim() + text.slice(end);
}
