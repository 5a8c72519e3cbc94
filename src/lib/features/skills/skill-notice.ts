import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { compactedHistory } from '$lib/domain/conversation/summaries';
import { skillId } from '$lib/domain/plugins';
import { openGoal } from '$lib/features/goals/log';

/** Matches `/name` at the start of a message, or after its @mentions. */
const COMMAND = /^\s*(?:@\S+\s+)*\/([\w-]+)(?!\S)/;
const INVOKED = 'The user invoked this skill. Follow it for their message.';

/**
 * Gives the model a skill's instructions when a message or goal starts with `/name`. A goal gets them again after a
 * summary.
 */
export async function skillNotice(run: Run): Promise<Notice | undefined> {
  const { text, since } = currentRequest(run.path);
  const name = COMMAND.exec(text)?.[1]?.toLowerCase();
  const skill = name ? run.services.settings.plugins.get(skillId(name)) : undefined;
  if (skill?.kind !== 'skill') return undefined;
  const start = `${INVOKED}\n<skill name="${skill.name}">`;
  if (since.some((event) => event.kind === 'context' && event.note.startsWith(start))) return undefined;
  const { loadSkill } = await import('./skills');
  return { note: `${INVOKED}\n${await loadSkill(run, skill)}` };
}

/** The open goal or else the unanswered message, and the events after it that the model sees. */
function currentRequest(path: ConversationEvent[]): { text: string; since: ConversationEvent[] } {
  const goal = openGoal(path);
  if (goal) {
    const { events } = compactedHistory(path);
    const began = events.findLastIndex((event) => event.kind === 'goal' && event.change.action === 'start');
    return { text: goal.objective, since: events.slice(began + 1) };
  }
  const lastIndex = path.findLastIndex(({ kind }) => kind === 'user' || kind === 'assistant');
  const last = path[lastIndex];
  return { text: last?.kind === 'user' ? last.text : '', since: path.slice(lastIndex + 1) };
}
