import type { Automation } from '$lib/domain/automations';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Profile } from '$lib/domain/profiles';

export function lacksProfile({ profile }: Automation, profiles: readonly Profile[]): boolean {
  return !!profile && !profiles.some(({ id }) => id === profile);
}

/** Of a run that is not going now. */
export function didNotFinish({ failed, waiting, unfinished }: ConversationRow): boolean {
  return failed || waiting || !!unfinished;
}
