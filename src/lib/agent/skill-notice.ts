import { skillId } from '$lib/domain/plugins';
import type { Notice } from './context';
import type { Run } from './run';

/** A message that begins with a slash and the name of an installed skill is followed by its instructions. */
export async function skillNotice(run: Run): Promise<Notice | undefined> {
  const last = run.path.at(-1);
  const name = last?.kind === 'user' && /^\s*\/([\w-]+)(?!\S)/.exec(last.text)?.[1];
  const skill = name ? run.services.settings.plugins.get(skillId(name.toLowerCase())) : undefined;
  if (skill?.kind !== 'skill') return undefined;
  const { loadSkill } = await import('./plugins/skills');
  return {
    note: `The user invoked this skill. Follow it for their message.\n${await loadSkill(run, skill)}`,
  };
}
