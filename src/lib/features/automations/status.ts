import type { Automation } from '$lib/domain/automations';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Profile } from '$lib/domain/profiles';

/** Whether the automation names a profile that has been deleted. */
export function lacksProfile({ profile }: Automation, profiles: readonly Profile[]): boolean {
  return !!profile && !profiles.some(({ id }) => id === profile);
}

/** Whether a run ended without finishing. Ask only about one that is not running now. */
export function didNotFinish({ failed, waiting, unfinished }: ConversationRow): boolean {
  return failed || waiting || !!unfinished;
}
