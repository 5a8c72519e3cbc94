import type { InboxRequest } from '$lib/domain/conversation/conversation';
import type { UserEvent } from '$lib/domain/conversation/events';
import type { Session } from '$lib/workspace/session';
import { parseGoal } from './command';
import { goalSetBy } from './log';
import { goalArgument } from './model';

/** The request for another version of a message. That of a goal is a goal, with the same options unless the text gives others. */
export async function requestForEdit(
  { conversation, workspace }: Session,
  { id, parent: after, time: _time, kind: _kind, ...message }: UserEvent,
  text: string,
): Promise<InboxRequest> {
  const goal = goalSetBy(conversation.tree, id);
  const argument = goalArgument(text);
  if (!goal && argument === undefined) return { kind: 'message', message: { ...message, text }, after };
  const { attachments } = message;
  return { kind: 'goal', goal: await parseGoal(argument ?? text, workspace, goal), attachments, after };
}
