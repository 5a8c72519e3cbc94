import { activeAgentIn, teamIn } from '$lib/agent/members';
import type { Run } from '$lib/agent/run';
import { requireFile, withoutInventedRoot } from '$lib/agent/tools/file-access';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { GENERAL_PROFILE } from '$lib/domain/profiles';
import { taggedQuote, threadsMeant, whereIs } from './addressing';
import { awaitsAgent, Comments, type NewMessage } from './comments';
import { commentsToldIn } from './events';
import { findQuote } from './quotes';
import { addThread, canComment, lineAt, reattachThread, threadsIn, type LocatedThread } from './threads';

/** Replies in the open thread whose text is quoted, or else starts a thread. */
export async function addComment(
  run: Run,
  input: { path: string; quote: string; text: string },
): Promise<ToolOutcome> {
  const { workspace } = run.session;
  const { id: file, path } = await requireFile(run, withoutInventedRoot(run, input.path));
  if (!canComment(workspace, file))
    throw new Error(
      `${path} takes no comments, since it is not an editable text. Put your remarks in your reply.`,
    );
  const text = await workspace.readText(file);
  const threads = (await threadsIn(workspace, file, text)).filter(({ resolved }) => !resolved);
  run.signal.throwIfAborted();

  const message = messageFrom(run, input.text);
  const ranges = findQuote(text, input.quote);
  const told = commentsToldIn(run.path);
  const meant = threadsMeant(threads, { quote: input.quote.trim(), text, ranges, told });
  if (meant.length > 1) throw severalMeant(meant, text);
  const [range, other] = ranges;
  let thread = meant[0];
  // A model that has replaced the commented text often quotes its own new words.
  if (!thread && range && !other)
    thread = await reattachThread(workspace, threads.filter(awaitsAgent), { ...range, file, text });
  if (thread) {
    const comment = { file, thread: thread.id };
    if (!awaitsAgent(thread) && thread.messages.at(-1)?.text === message.text.trim())
      return { title: `Kept a comment on ${path}`, output: 'That comment is there already.', comment };
    Comments.of(workspace, file).reply(thread, message);
    return {
      title: `Replied to a comment on ${path}`,
      output: 'Added your reply to the thread on that text.',
      comment,
    };
  }

  if (!range)
    throw new Error(
      `That quote is not in ${path}. Copy a few words exactly as the file has them now, and call again.`,
    );
  if (other) {
    const lines = [...new Set(ranges.map(({ from }) => lineAt(text, from)))].join(', ');
    throw new Error(
      `That quote is in ${path} more than once (lines: ${lines}). Add the words around it, and call again.`,
    );
  }
  return {
    title: `Commented on ${path}`,
    output: `Added the comment at line ${lineAt(text, range.from)}.`,
    comment: { file, thread: await addThread(workspace, file, { ...range, text }, message) },
  };
}

function messageFrom(run: Run, text: string): NewMessage {
  const { name } = activeAgentIn(teamIn(run), run.path);
  const event = run.path.findLast(({ kind }) => kind === 'assistant')?.id ?? '';
  const author = name === GENERAL_PROFILE.name ? 'Agent' : name;
  return { text, author, origin: { conversation: run.session.id, event } };
}

function severalMeant(threads: LocatedThread[], text: string): Error {
  const choices = threads.map(
    (thread) => `- ${JSON.stringify(taggedQuote(thread, text))}, ${whereIs(thread, text)}`,
  );
  return new Error(['Several threads have that quote. Call again with one of these:', ...choices].join('\n'));
}
