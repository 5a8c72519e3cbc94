import { skillId } from '$lib/domain/plugins';
import { sightOf } from '$lib/domain/summaries';
import type { Notice } from './context';
import { openGoal } from './goals/log';
import type { Run } from './run';

/** A slash and a name at the start of a message, or after the names of those whom it addresses. */
const COMMAND = /^\s*(?:@\S+\s+)*\/([\w-]+)(?!\S)/;
const INVOKED = 'The user invoked this skill. Follow it for their message.';

/** A message or a goal that invokes an installed skill is followed by its instructions. A goal gets them again after a summary. */
export async function skillNotice(run: Run): Promise<Notice | undefined> {
  const { path } = run;
  const goal = openGoal(path);
  const events = goal ? sightOf(path).events : path;
  const asked = events.findLastIndex(({ kind }) => kind === 'user');
  const [request, since] = [events[asked], events.slice(asked + 1)];
  if (since.some((event) => event.kind === 'context' && event.note.startsWith(INVOKED))) return undefined;
  const isUnanswered = request?.kind === 'user' && !since.some(({ kind }) => kind === 'assistant');
  const name = COMMAND.exec(goal?.objective ?? (isUnanswered ? request.text : ''))?.[1];
  const skill = name ? run.services.settings.plugins.get(skillId(name.toLowerCase())) : undefined;
  if (skill?.kind !== 'skill') return undefined;
  const { loadSkill } = await import('./plugins/skills');
  return { note: `${INVOKED}\n${await loadSkill(run, skill)}` };
}
