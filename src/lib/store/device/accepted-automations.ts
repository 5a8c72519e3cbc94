/**
 * An automation uses this device's API keys unattended, so one that another device made or changed must be accepted
 * first. The device stores a hash of the version that the user saved or accepted on it, and runs no other version.
 */
import { Queue } from '$lib/base/async';
import { sha256 } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import type { Unsubscribe } from '$lib/base/signal';
import type { Automation } from '$lib/domain/automations';
import { SETTINGS_DOC } from '../documents/document-ids';
import { Settings } from '../documents/settings';
import type { Store } from '../store';
import { giveConsent, readConsents, watchConsents, type Subject } from './consents';

/** Set once the device syncs. Until then every automation on it was made on it. */
const REQUIRED_SLOT = 'automations-need-acceptance';

export async function isAccepted(store: Store, automation: Automation): Promise<boolean> {
  const [required, [consent]] = await Promise.all([
    isRequired(store),
    readConsents(store, subjectOf(automation)),
  ]);
  return !required || consent?.version === (await versionOf(automation));
}

/** Pass the automation as the user saw it, so that a change which has arrived since still needs accepting. */
export async function accept(store: Store, automation: Automation): Promise<void> {
  if (await isRequired(store)) await record(store, automation);
}

/** Sync calls this before it receives anything. The first call accepts the automations that the device already runs. */
export async function requireAcceptance(store: Store): Promise<void> {
  if (await isRequired(store)) return;
  const present = await withHandle(
    store.open(SETTINGS_DOC),
    ({ doc }) => new Settings(doc).automations.value,
  );
  for (const automation of present) if (automation.device === store.deviceId) await record(store, automation);
  await store.slot<boolean>(REQUIRED_SLOT).set(true);
}

/** Calls the listener with the automations that this device would run if they were accepted, and again as they change. */
export function watchUnaccepted(
  store: Store,
  { automations }: Settings,
  listener: (waiting: Automation[]) => void,
): Unsubscribe {
  const queue = new Queue();
  const find = async (): Promise<void> => {
    const due = automations.value.filter(({ device, paused }) => device === store.deviceId && !paused);
    const accepted = await Promise.all(due.map((automation) => isAccepted(store, automation)));
    listener(due.filter((_, at) => !accepted[at]));
  };
  // The scheduler makes its own check, so a failure here only leaves the list as it was.
  const update = (): void => void queue.run(find).catch(() => undefined);
  const subscriptions = [automations.subscribe(update), watchConsents(store, undefined, update)];
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}

async function isRequired(store: Store): Promise<boolean> {
  return (await store.slot<boolean>(REQUIRED_SLOT).get()) === true;
}

async function record(store: Store, automation: Automation): Promise<void> {
  const version = await versionOf(automation);
  await giveConsent(store, { ...subjectOf(automation), recipient: 'this device', version });
}

function subjectOf({ id }: Automation): Subject {
  return { kind: 'automation', doc: SETTINGS_DOC, id };
}

/**
 * Hashes an automation. Pausing it or skipping a run leaves the hash as it is. Resuming changes it, because it sets
 * `since`.
 */
function versionOf({ paused: _paused, skipped: _skipped, ...fields }: Automation): Promise<string> {
  const set = Object.entries(fields).filter(([, value]) => value !== undefined);
  set.sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(new TextEncoder().encode(JSON.stringify(set)));
}
