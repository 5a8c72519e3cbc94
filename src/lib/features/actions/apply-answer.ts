/** Carries out the answer to an AI Action, where the model gave it as text and wrote no file. */
import { takeTurn } from '$lib/agent/loop/turn';
import type { Run } from '$lib/agent/run';
import { saveText } from '$lib/agent/tools/file-access';
import { splitLines } from '$lib/base/text';
import { lastWholeReply } from '$lib/domain/conversation/continuation';
import type { AssistantEvent, ToolOutcome } from '$lib/domain/conversation/events';
import { TRY_AGAIN } from '$lib/domain/conversation/unfinished';
import { languageOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { editsOf } from '$lib/workspace/merging/edits';
import { normalised } from '$lib/workspace/merging/line-ends';
import { diffLines } from '$lib/workspace/merging/merge';
import { addProposal } from '$lib/workspace/revisions/store-proposals';
import { readNewFile, readReplacement, type Reading } from './answer';
import { actionAt, type ActionRequest } from './intent';
import { MAX_SENT_CHARACTERS } from './message';
import { headerAbove, originalOf, replaced } from './target-text';

/** What became of a reply is logged as the result of a tool with this name. */
const TOOL = 'code_block';
const ASK_AGAIN = `${TRY_AGAIN} Nothing was changed yet.`;

/** A reply to an action, with the file's content as the model was sent it. */
interface Answer extends ActionRequest {
  reply: AssistantEvent;
  base: string;
}

/** After a turn: writes a clear answer, and asks once more for an unclear one, which is then offered for review. */
export async function applyCodeBlock(run: Run, earlierGuess?: string): Promise<void> {
  const answer = await answerAt(run);
  if (!answer) return;
  const { target, reply, base } = answer;
  const log = (outcome: ToolOutcome): void =>
    void run.append({ kind: 'tool-result', callId: reply.id, tool: TOOL, ...outcome });
  const file = run.session.workspace.get(target.id);
  if (!target.newFile && (!file || file.deleted))
    return log(leftUnchanged(answer, 'The file has been deleted.'));

  const reading = read(answer, file ?? target);
  if (reading.kind === 'same')
    return log({
      title: `Found nothing to change in ${target.path}`,
      output: 'The reply has the same text.',
    });
  if (reading.kind === 'result') {
    if (target.newFile) return log(await create(run, target.newFile, reading.text));
    if (file)
      return log(await (answer.intent === 'offer' ? propose : revise)(run, file, answer, reading.text));
    return;
  }
  const guess = reading.guess ?? earlierGuess;
  if (mayAskAgain(run, answer)) {
    const wanted =
      target.newFile ?? (target.range ? 'the new text of the selection' : `the new ${target.path}`);
    const otherwise = target.newFile || guess ? '' : ' If it needs no change, reply: No changes.';
    const note = `${ASK_AGAIN} ${reading.why} Reply with only ${wanted}, from its first line to its last, in one code block.${otherwise}`;
    log({ title: 'Asked again for a clear result', output: reading.why });
    run.append({ kind: 'context', note });
    await takeTurn(run);
    return applyCodeBlock(run, guess);
  }
  const worthOffering = guess !== undefined && file && replaced(base, target.range, guess) !== base;
  log(
    worthOffering ? await propose(run, file, answer, guess, reading.why) : leftUnchanged(answer, reading.why),
  );
}

/** A reply that was cut is left alone, since Continue may bring the rest. */
async function answerAt(run: Run): Promise<Answer | undefined> {
  const action = actionAt(run.path);
  if (!action || action.intent === 'question' || action.turn.at(-1)?.kind !== 'assistant') return undefined;
  const reply = lastWholeReply(action.turn);
  const { id, newFile } = action.target;
  const written = action.turn.flatMap((event) => (event.kind === 'tool-result' && event.changes) || []);
  // A model may give a new file a name of its own.
  const wrote = written.some((change) => newFile || change.id === id);
  if (reply?.end !== 'done' || wrote) return undefined;
  return { ...action, reply, base: await run.services.store.blobs.text(action.target.hash) };
}

function read({ target, intent, reply, base }: Answer, file: { path: string; language?: string }): Reading {
  const original = originalOf(file, base, target.range, intent);
  if (target.newFile) return readNewFile(reply.text, original.text, target.newFile);
  // A model that is shown a table's header often gives it back above the rows.
  const header = headerAbove(file, base, target.range);
  const text = header ? reply.text.replace(`\n${header}\n`, '\n') : reply.text;
  return readReplacement(text, original, languageOf(file).id);
}

/** Pressing for a replacement would turn the answer to what may be a question into one. */
function mayAskAgain(run: Run, { intent, target, turn, base }: Answer): boolean {
  const asked = turn.some((event) => event.kind === 'context' && event.note.startsWith(ASK_AGAIN));
  const { from = 0, to = base.length } = target.range ?? {};
  const isOrder = target.newFile !== undefined || (intent !== 'unknown' && intent !== 'offer');
  return isOrder && !asked && to - from <= MAX_SENT_CHARACTERS && run.queued.length === 0;
}

function leftUnchanged({ target }: Answer, output: string): ToolOutcome {
  return {
    title: target.newFile ? `Did not create ${target.newFile}` : `Left ${target.path} unchanged`,
    output,
  };
}

async function create(run: Run, wanted: string, text: string): Promise<ToolOutcome> {
  const { session } = run;
  const outcome = await saveText(run, session.workspace.freePath(wanted), `${text}\n`, {});
  const canvas = outcome.changes?.[0]?.id;
  if (canvas) session.activate(canvas);
  return { ...outcome, canvas };
}

async function revise(
  run: Run,
  file: WorkspaceFile,
  { target, base }: Answer,
  text: string,
): Promise<ToolOutcome> {
  const outcome = await saveText(run, file.path, replaced(base, target.range, text), { base: target.hash });
  // Having rewritten a selection is not the same as having read the file.
  return target.range ? { ...outcome, seen: undefined } : outcome;
}

async function propose(
  run: Run,
  file: WorkspaceFile,
  { target, base }: Answer,
  text: string,
  why = '',
): Promise<ToolOutcome> {
  const lines = splitLines(normalised(base));
  const hunks = await diffLines(
    lines,
    splitLines(normalised(replaced(base, target.range, text))),
    run.signal,
  );
  const volume = run.session.workspace.volumeOf(file.id);
  await volume.store.atomically(() =>
    addProposal(volume, base, editsOf(lines, hunks), { file: file.id, author: 'agent', source: 'action' }),
  );
  return {
    title: `Offered a change to ${file.path} for review`,
    output: `${why} ${file.path} stays as it is until the user accepts the change.`.trim(),
  };
}
