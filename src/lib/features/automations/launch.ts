import type { Services } from '$lib/agent/services';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { automationName, type Automation } from '$lib/domain/automations';
import type { ConversationRow, InboxRequest } from '$lib/domain/conversation/conversation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { parseGoal } from '$lib/features/goals/command';
import { GOAL_END_LABELS } from '$lib/features/goals/model';
import { allRows } from '$lib/store/conversations/rows';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Session } from '$lib/workspace/session';
import { didNotFinish, lacksProfile } from './status';

const FAILURES_TO_PAUSE = 3;

/**
 * Runs an automation in a new conversation, and waits for the end. False if it is already running, in any tab.
 * `onStart` is called once that conversation holds its request.
 */
export async function launchAutomation(
  services: Services,
  automation: Automation,
  onStart?: () => void,
): Promise<boolean> {
  const { automations, profiles } = services.settings;
  // Another profile might allow tools that the chosen one did not.
  if (lacksProfile(automation, profiles.value)) {
    automations.put({ ...automation, paused: automation.paused ?? 'profile' });
    throw new Error(`The agent of ${automationName(automation)} was deleted. Edit it and choose another.`);
  }
  const lock = services.store.lockName(`automation/${automation.id}`);
  return navigator.locks.request(lock, { ifAvailable: true }, async (held) => {
    if (!held || (await isRunning(services, automation))) return false;
    await runInNewConversation(services, automation, onStart);
    await pauseIfFailing(services, automation.id);
    return true;
  });
}

/** Catches failures that no run could count itself, because its tab was closed while it ran. */
export async function pauseIfIdleAndFailing(services: Services, automation: Automation): Promise<void> {
  if (!(await isRunning(services, automation))) await pauseIfFailing(services, automation.id);
}

/** Any of its conversations counts, since the user may have continued an earlier one. */
export async function isRunning(services: Services, automation: Automation): Promise<boolean> {
  return (await runsOf(services, automation)).some(({ id }) => services.runs.states.value.has(id));
}

function runInNewConversation(
  services: Services,
  automation: Automation,
  onStart?: () => void,
): Promise<void> {
  const id = newId();
  const name = automationName(automation);
  const when = new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  // The metadata is written before the session opens, because it names the project that may hold a goal's check.
  return withHandle(services.store.open(conversationDoc(id)), ({ doc }) => {
    Conversation.of(doc).meta.update({
      title: `${name} · ${when}`,
      automation: { id: automation.id, name },
      profile: automation.profile,
      project: services.settings.projects.get(automation.project ?? '')?.id,
    });
    return withHandle(services.sessions.open(id), (session) =>
      runAndNotify(services, automation, session, onStart),
    );
  });
}

async function runAndNotify(
  { runs }: Services,
  automation: Automation,
  session: Session,
  onStart?: () => void,
): Promise<void> {
  const request = await firstRequest(automation, session);
  const notifyUser = (text: string): void =>
    void (automation.notify && notify(automationName(automation), text, session.id));
  let asked: string | undefined;
  const unwatch = runs.states.subscribe((states) => {
    const approval = states.get(session.id)?.approval;
    if (approval && approval.id !== asked) notifyUser(`Waiting for your approval: ${approval.label}`);
    asked = approval?.id;
  });
  const ended = Promise.resolve(request && runs.request(session, request)).finally(unwatch);
  onStart?.();
  await ended;
  notifyUser(endingMessage(session.conversation.path.value.at(-1)));
}

function endingMessage(last: ConversationEvent | undefined): string {
  if (last?.kind === 'goal' && last.change.action === 'end') return GOAL_END_LABELS[last.change.status];
  return last?.kind === 'error' ? last.message : 'The run has finished.';
}

/** The request that starts the run. If a goal cannot start, as when its check is missing, this logs the error instead. */
async function firstRequest(
  { kind, text }: Automation,
  { conversation, workspace }: Session,
): Promise<InboxRequest | undefined> {
  if (kind === 'prompt') return { kind: 'message', message: { text } };
  try {
    return { kind, goal: await parseGoal(text, workspace) };
  } catch (error) {
    conversation.doc.transact(() => {
      conversation.begin();
      const { id } = conversation.append(null, { kind: 'user', text: `/goal ${text}` });
      conversation.append(id, { kind: 'error', cause: 'other', message: messageOf(error) });
    });
    return undefined;
  }
}

/** Newest first. */
export async function runsOf({ store }: Services, { id }: Automation): Promise<ConversationRow[]> {
  const rows = (await allRows(store)).filter(({ automation }) => automation?.id === id);
  return rows.sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
}

async function pauseIfFailing(services: Services, id: string): Promise<void> {
  const { automations } = services.settings;
  const automation = automations.get(id);
  if (!automation || automation.paused) return;
  const latest = (await runsOf(services, automation)).slice(0, FAILURES_TO_PAUSE);
  const failures = latest.filter((row) => didNotFinish(row) && (row.createdAt ?? 0) >= automation.since);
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
