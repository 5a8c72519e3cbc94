import type { Services } from '$lib/agent/services';
import type { Automation } from '$lib/domain/automations';
import { splitCommand } from '$lib/features/goals/command';
import { accept, isAccepted } from '$lib/store/device/accepted-automations';
import { isSame } from '$lib/store/records/versions';
import { lacksProfile } from './status';

/**
 * Saves the form, and accepts the result on this device. `from` is the automation as the form first showed it. Throws
 * if a goal's options are invalid.
 */
export async function saveAutomation(
  { settings, store }: Services,
  automation: Automation,
  from?: Automation,
): Promise<void> {
  if (automation.kind === 'goal') splitCommand(automation.text);
  const saved = { ...automation, since: Date.now() };
  if (saved.paused === 'profile' && !lacksProfile(saved, settings.profiles.value)) saved.paused = undefined;
  const { automations } = settings;
  const present = automations.get(saved.id);
  const wasAccepted = present !== undefined && (await isAccepted(store, present));
  await accept(store, saved);
  const isUnchanged = isSame(present, automations.get(saved.id));
  automations.put(saved, from);
  // Another tab may have saved a change while the form was open, and the two merge.
  if (wasAccepted && isUnchanged) await accept(store, automations.get(saved.id) ?? saved);
}

/** Unpauses an automation and moves it to this device. That does not accept it, since the user has not seen its text. */
export async function resumeAutomation({ settings, store }: Services, automation: Automation): Promise<void> {
  const resumed = { ...automation, paused: undefined, device: store.deviceId, since: Date.now() };
  if (await isAccepted(store, automation)) await accept(store, resumed);
  settings.automations.put(resumed, automation);
}
