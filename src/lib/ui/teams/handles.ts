import { teamOf } from '$lib/agent/members';
import { handlesOf } from '$lib/domain/teams';
import type { ConversationView } from '../state/view.svelte';

/** The team's handles that fit an `@` just before the caret, each with the text up to the caret completed. */
export function handlesAt(
  beforeCaret: string,
  view: ConversationView,
): { label: string; completed: string }[] {
  const typed = view.meta.members && /(?:^|\s)@(\S*)$/.exec(beforeCaret.slice(-200))?.[1];
  if (typed === undefined) return [];
  const start = beforeCaret.slice(0, beforeCaret.length - typed.length);
  return [...handlesOf(teamOf(view.meta, view.settings)).values(), 'all']
    .filter((handle) => handle.toLowerCase().startsWith(typed.toLowerCase()))
    .map((handle) => ({ label: `@${handle}`, completed: `${start}${handle} ` }));
}
