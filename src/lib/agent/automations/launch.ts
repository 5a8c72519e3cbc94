import { nameOf, type Automation } from '$lib/domain/automations';
import type { ConversationRow, InboxRequest } from '$lib/domain/conversation';
import type { ConversationEvent } from '$lib/domain/events';
import { GOAL_ENDS } from '$lib/domain/goals';
import { newId } from '$lib/domain/ids';
import { withHandle } from '$lib/domain/pool';
import type { Session } from '$lib/workspace/session';
import { DEFAULT_ROUNDS } from '../goals/command';
import type { Services } from '../services';

const FAILURES_TO_PAUSE = 3;

/**
 * Runs an automation as a new conversation, to its end. False if its last run is still going, in any tab.
 * `onStart` is called once that conversation holds its request.
 */
export async function launch(
  services: Services,
  automation: Automation,
  onStart?: () => void,
): Promise<boolean> {
  const { automations, profiles } = services.settings;
  // Another profile might allow tools that the chosen one did not.
  if (automation.profile && !profiles.get(automation.profile)) {
    automations.put({ ...automation, paused: 'profile' });
    throw new Error(`The agent of ${nameOf(automation)} was deleted. Edit it and choose another.`);
  }
  const lock = `${services.store.db.name}/automation/${automation.id}`;
  return navigator.locks.request(lock, { ifAvailable: true }, async (held) => {
    if (!held || (await isGoing(services, automation))) return false;
    await withHandle(services.sessions.open(newId()), (session) =>
      run(services, automation, session, onStart),
    );
    await pauseIfFailing(services, automation.id);
    return true;
  });
}

/** Any of its runs counts, as the user may have set an earlier one going again. */
export async function isGoing(services: Services, automation: Automation): Promise<boolean> {
  return (await runsOf(services, automation)).some(({ id }) => services.runs.states.value.has(id));
}

async function run(
  { settings, runs }: Services,
  automation: Automation,
  session: Session,
  onStart?: () => void,
): Promise<void> {
  const { conversation } = session;
  const name = nameOf(automation);
  const when = new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  conversation.meta.update({
    title: `${name} · ${when}`,
    automation: { id: automation.id, name },
    profile: automation.profile,
    project: settings.projects.get(automation.project ?? '')?.id,
  });
  const tell = (news: string): void => void (automation.notify && notify(name, news, session.id));
  let asked: string | undefined;
  const unwatch = runs.states.subscribe((states) => {
    const approval = states.get(session.id)?.approval;
    if (approval && approval.id !== asked) tell(`Waiting for your approval: ${approval.label}`);
    asked = approval?.id;
  });
  const ended = runs.request(session, requestOf(automation)).finally(unwatch);
  onStart?.();
  await ended;
  const last = conversation.path.value.at(-1);
  tell(endingOf(last));
}

function endingOf(last: ConversationEvent | undefined): string {
  if (last?.kind === 'goal' && last.change.action === 'end') return GOAL_ENDS[last.change.status];
  return last?.kind === 'error' ? last.message : 'The run has finished.';
}

function requestOf({ kind, text }: Automation): InboxRequest {
  if (kind === 'goal') return { kind, goal: { objective: text, maxRounds: DEFAULT_ROUNDS } };
  return { kind: 'message', message: { text } };
}

/** Newest first. */
export async function runsOf({ store }: Services, { id }: Automation): Promise<ConversationRow[]> {
  const rows = await store.db.list.filter(({ automation }) => automation?.id === id).toArray();
  return rows.sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
}

async function pauseIfFailing(services: Services, id: string): Promise<void> {
  const { automations } = services.settings;
  const automation = automations.get(id);
  if (!automation || automation.paused) return;
  const latest = (await runsOf(services, automation)).slice(0, FAILURES_TO_PAUSE);
  const failures = latest.filter(
    ({ failed, waiting, createdAt = 0 }) => (failed || waiting) && createdAt >= automation.since,
  );
  if (failures.length === FAILURES_TO_PAUSE) automations.put({ ...automation, paused: 'failures' });
}

/** Android shows notifications only through the service worker. */
async function notify(title: string, body: string, conversation: string): Promise<void> {
  if (globalThis.Notification?.permission !== 'granted') return;
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active)
    return worker.showNotification(title, { body, tag: conversation, data: `#/c/${conversation}` });
  new Notification(title, { body, tag: conversation }).onclick = () => focus();
}
