import type { Automation } from '$lib/domain/automations';
import { accept, isAccepted } from '$lib/store/accepted-automations';
import type { Services } from '../services';

/** Saves what the user wrote in the form, which first showed `from`. */
export async function saveAutomation(
  { settings, store }: Services,
  automation: Automation,
  from?: Automation,
): Promise<void> {
  const saved = { ...automation, since: Date.now() };
  await accept(store, saved);
  settings.automations.put(saved, from);
}

/** Has this device run it from now on. The user has not been shown its text, so one that was not accepted still waits. */
export async function resumeAutomation({ settings, store }: Services, automation: Automation): Promise<void> {
  const resumed = { ...automation, paused: undefined, device: store.deviceId, since: Date.now() };
  if (await isAccepted(store, automation)) await accept(store, resumed);
  settings.automations.put(resumed, automation);
}
