/** Writes the answer to an AI Action to its file, when the model replied with text instead of calling a tool. */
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
import { readNewFile, readReplacement, type ParsedAnswer } from './answer';
import { actionAt, type ActionRequest } from './intent';
import { MAX_SENT_CHARACTERS } from './message';
import { tableHeaderAbove, originalOf, withReplacement } from './target-text';

/** What became of a reply is logged as the result of a tool with this name. */
const PSEUDO_TOOL = 'code_block';
const ASK_AGAIN = `${TRY_AGAIN} Nothing was changed yet.`;

/** A reply to an action, with the file's content as the model was sent it. */
interface Answer extends ActionRequest {
  reply: AssistantEvent;
  base: string;
}

/** Applies a clear answer. After an unclear one it asks once more, and then offers its best guess for review. */
export async function applyCodeBlock(run: Run, earlierGuess?: string): Promise<void> {
  const answer = await answerAt(run);
  if (!answer) return;
  const { target, reply, base } = answer;
  const log = (outcome: ToolOutcome): void =>
    void run.append({ kind: 'tool-result', callId: reply.id, tool: PSEUDO_TOOL, ...outcome });
  const file = run.session.workspace.get(target.id);
  if (!target.newFile && (!file || file.deleted))
    return log(leftUnchanged(answer, 'The file has been deleted.'));

  const parsed = parseAnswer(answer, file ?? target);
  if (parsed.kind === 'same')
    return log({
      title: `Found nothing to change in ${target.path}`,
      output: 'The reply has the same text.',
    });
  if (parsed.kind === 'result') {
    if (target.newFile) return log(await createFile(run, target.newFile, parsed.text));
    if (file)
      return log(
        await (answer.intent === 'offer' ? proposeChange : reviseFile)(run, file, answer, parsed.text),
      );
    return;
  }
  const guess = parsed.guess ?? earlierGuess;
  if (mayAskAgain(run, answer)) {
    const wanted =
      target.newFile ?? (target.range ? 'the new text of the selection' : `the new ${target.path}`);
    const otherwise = target.newFile || guess ? '' : ' If it needs no change, reply: No changes.';
    const note = `${ASK_AGAIN} ${parsed.why} Reply with only ${wanted}, from its first line to its last, in one code block.${otherwise}`;
    log({ title: 'Asked again for a clear result', output: parsed.why });
    run.append({ kind: 'context', note });
    await takeTurn(run);
    return applyCodeBlock(run, guess);
  }
  const worthOffering = guess !== undefined && file && withReplacement(base, target.range, guess) !== base;
  log(
    worthOffering
      ? await proposeChange(run, file, answer, guess, parsed.why)
      : leftUnchanged(answer, parsed.why),
  );
}

/** The answer that is waiting to be applied, if any. A reply that was cut off is not, since Continue may finish it. */
async function answerAt(run: Run): Promise<Answer | undefined> {
  const action = actionAt(run.path);
  if (!action || action.turn.at(-1)?.kind !== 'assistant') return undefined;
  if (action.intent === 'question' || action.intent === 'critique') return undefined;
  const reply = lastWholeReply(action.turn);
  const { id, newFile } = action.target;
  const written = action.turn.flatMap((event) => (event.kind === 'tool-result' && event.changes) || []);
  // A model may give a new file a name of its own.
  const wrote = written.some((change) => newFile || change.id === id);
  if (reply?.end !== 'done' || wrote) return undefined;
  return { ...action, reply, base: await run.services.store.blobs.text(action.target.hash) };
}

function parseAnswer(
  { target, intent, reply, base }: Answer,
  file: { path: string; language?: string },
): ParsedAnswer {
  const original = originalOf(file, base, target.range, intent);
  if (target.newFile) return readNewFile(reply.text, original.text, target.newFile);
  // A model that is shown a table's header often gives it back above the rows.
  const header = tableHeaderAbove(file, base, target.range);
  const text = header ? reply.text.replace(`\n${header}\n`, '\n') : reply.text;
  return readReplacement(text, original, languageOf(file).id);
}

/** The model is asked again only once, and never if the user may have asked a question rather than for a change. */
function mayAskAgain(run: Run, { intent, target, turn, base }: Answer): boolean {
  const asked = turn.some((event) => event.kind === 'context' && event.note.startsWith(ASK_AGAIN));
  const { from = 0, to = base.length } = target.range ?? {};
  const wantsChange = target.newFile !== undefined || (intent !== 'unknown' && intent !== 'offer');
  return wantsChange && !asked && to - from <= MAX_SENT_CHARACTERS && run.queued.length === 0;
}

function leftUnchanged({ target }: Answer, output: string): ToolOutcome {
  return {
    title: target.newFile ? `Did not create ${target.newFile}` : `Left ${target.path} unchanged`,
    output,
  };
}

async function createFile(run: Run, wanted: string, text: string): Promise<ToolOutcome> {
  const { session } = run;
  const outcome = await saveText(run, session.workspace.freePath(wanted), `${text}\n`, {});
  const canvas = outcome.changes?.[0]?.id;
  if (canvas) session.activate(canvas);
  return { ...outcome, canvas };
}

async function reviseFile(
  run: Run,
  file: WorkspaceFile,
  { target, base }: Answer,
  text: string,
): Promise<ToolOutcome> {
  const outcome = await saveText(run, file.path, withReplacement(base, target.range, text), {
    base: target.hash,
  });
  // Having rewritten a selection is not the same as having read the file.
  return target.range ? { ...outcome, seen: undefined } : outcome;
}

async function proposeChange(
  run: Run,
  file: WorkspaceFile,
  { target, base }: Answer,
  text: string,
  why = '',
): Promise<ToolOutcome> {
  const lines = splitLines(normalised(base));
  const hunks = await diffLines(
    lines,
    splitLines(normalised(withReplacement(base, target.range, text))),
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
