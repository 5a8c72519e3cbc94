import { activeAgentIn, teamIn } from '$lib/agent/members';
import type { Run } from '$lib/agent/run';
import { requireFile, withoutInventedRoot } from '$lib/agent/tools/file-access';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { GENERAL_PROFILE } from '$lib/domain/profiles';
import type { Range } from './anchoring/context';
import { awaitsAgent, Comments, type NewMessage } from './comments';
import { commentsToldIn } from './events';
import { quoteHash } from './notice';
import { findQuote } from './quotes';
import { addThread, canComment, lineAt, presentQuote, threadsIn, type LocatedThread } from './threads';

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
  const meant = threads.filter((thread) => isQuoted(run, thread, text, input.quote) || isAt(thread, ranges));
  const same = meant.find(
    ({ messages }) => messages.at(-1)?.origin && messages.at(-1)?.text === message.text.trim(),
  );
  const thread = meant.find(awaitsAgent) ?? same ?? meant[0];
  if (thread) {
    const comment = { file, thread: thread.id };
    if (thread === same)
      return { title: `Kept a comment on ${path}`, output: 'That comment is there already.', comment };
    Comments.of(workspace, file).reply(thread, message);
    return {
      title: `Replied to a comment on ${path}`,
      output: 'Added your reply to the thread on that text.',
      comment,
    };
  }

  const [range, other] = ranges;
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

/** The model may have edited the text before it replies, so the wording that it was told counts too. */
function isQuoted(run: Run, thread: LocatedThread, text: string, quote: string): boolean {
  const told = commentsToldIn(run.path).map(({ quotes }) => quotes[thread.id]);
  return [...told, ...[thread.quote, presentQuote(thread, text)].filter(Boolean).map(quoteHash)].includes(
    quoteHash(quote),
  );
}

function isAt({ from, to }: LocatedThread, [range, other]: Range[]): boolean {
  return !!range && !other && range.from === from && range.to === to;
}
