import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { compactedHistory } from '$lib/domain/conversation/summaries';
import { skillId } from '$lib/domain/plugins';
import { openGoal } from '$lib/features/goals/log';

/** A slash and a name at the start of a message, or after the names of those whom it addresses. */
const COMMAND = /^\s*(?:@\S+\s+)*\/([\w-]+)(?!\S)/;
const INVOKED = 'The user invoked this skill. Follow it for their message.';

/** A message or a goal that invokes an installed skill is followed by its instructions. A goal gets them again after a summary. */
export async function skillNotice(run: Run): Promise<Notice | undefined> {
  const { text, since } = requestAt(run.path);
  const name = COMMAND.exec(text)?.[1]?.toLowerCase();
  const skill = name ? run.services.settings.plugins.get(skillId(name)) : undefined;
  if (skill?.kind !== 'skill') return undefined;
  const start = `${INVOKED}\n<skill name="${skill.name}">`;
  if (since.some((event) => event.kind === 'context' && event.note.startsWith(start))) return undefined;
  const { loadSkill } = await import('./skills');
  return { note: `${INVOKED}\n${await loadSkill(run, skill)}` };
}

/** The open goal or else the unanswered message, and the events after it that the model sees. */
function requestAt(path: ConversationEvent[]): { text: string; since: ConversationEvent[] } {
  const goal = openGoal(path);
  if (goal) {
    const { events } = compactedHistory(path);
    const began = events.findLastIndex((event) => event.kind === 'goal' && event.change.action === 'start');
    return { text: goal.objective, since: events.slice(began + 1) };
  }
  const said = path.findLastIndex(({ kind }) => kind === 'user' || kind === 'assistant');
  const last = path[said];
  return { text: last?.kind === 'user' ? last.text : '', since: path.slice(said + 1) };
}
