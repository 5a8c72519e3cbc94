/**
 * An automation is a prompt or a goal that runs on a schedule, each time in a new conversation. It runs on one device,
 * and only while Easel is open there.
 */
import type { Services } from '$lib/agent/services';
import { MAX_SKIPPED_COUNT, type Automation, type Skipped } from '$lib/domain/automations';
import { isAccepted } from '$lib/store/device/accepted-automations';
import { deleteSlots, getSlots, setSlots } from '$lib/store/device/slot-groups';
import type { DeviceSlot } from '$lib/store/device-slot';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import { pauseIfIdleAndFailing, isRunning, launchAutomation, runsOf } from './launch';
import { scheduleError, runsBetween } from './schedule';

/** Hidden tabs get a timer about once a minute, so a run this late is still on time and not missed. */
const ON_TIME_MS = 3 * 60_000;
const CHECK_EVERY_MS = 15_000;

/** Syncs with paired devices, one of which may have paused, moved or deleted an automation. */
type SyncNow = () => Promise<void>;

/** Every tab checks the schedules, one at a time under a lock. The first to claim a due time runs it. */
export function startScheduler(services: Services, syncNow: SyncNow): void {
  // The next check takes over whatever a failed one had claimed.
  const checkAll = (): void => void runWhatIsDue(services, syncNow).catch(() => undefined);
  setInterval(checkAll, CHECK_EVERY_MS);
  checkAll();
  // The delay gives the other tabs time to report which runs are still going.
  setTimeout(() => {
    for (const automation of services.settings.automations.value)
      if (isActive(services, automation)) pauseIfIdleAndFailing(services, automation).catch(() => undefined);
  }, CHECK_EVERY_MS);
}

export async function runWhatIsDue(services: Services, syncNow?: SyncNow): Promise<void> {
  const { settings, store } = services;
  const save = store.state.value;
  // This tab will never save again, so a run that it claimed would be paid for and lost.
  if (save.status === 'failed' && save.cause === 'newer-format') return;
  await Promise.all(
    settings.automations.value
      .filter((each) => isActive(services, each))
      .map((each) => runIfDue(services, each, syncNow)),
  );
}

function isActive({ store }: Services, { paused, device, schedule }: Automation): boolean {
  return !paused && device === store.deviceId && !scheduleError(schedule);
}

/** Runs an automation if it is due. The lock is held until the claim's outcome is saved, and not for the whole run. */
function runIfDue(services: Services, due: Automation, syncNow?: SyncNow): Promise<void> {
  return new Promise((resolve) => {
    const whileLocked = (): Promise<void> =>
      new Promise((releaseLock) =>
        resolve(claimAndRun(services, due, releaseLock, syncNow).finally(releaseLock)),
      );
    void navigator.locks.request(services.store.lockName(`schedule/${due.id}`), whileLocked);
  });
}

async function claimAndRun(
  services: Services,
  due: Automation,
  releaseLock: () => void,
  syncNow?: SyncNow,
): Promise<void> {
  const { store, settings } = services;
  const { automations } = settings;
  // An automation that the user has not accepted on this device claims nothing, so its times later count as missed.
  if (!(await isAccepted(store, due))) return;
  const { times, onTime } = await claim(services, due);
  if (times.length === 0 && !(await hasPostponedRun(services, due))) return;
  await syncNow?.();
  await store.refresh([SETTINGS_DOC]);
  await pauseIfIdleAndFailing(services, due);
  const automation = automations.get(due.id);
  const clearClaim = async (...slots: DeviceSlot<number>[]): Promise<void> => {
    await store.saved();
    await deleteSlots(store, [claimSlot(store, due), ...slots]);
  };
  if (!automation || !isActive(services, automation) || !(await isAccepted(store, automation)))
    return clearClaim(postponedSlot(store, due));

  const updateSkipped = (change: (skipped?: Skipped) => Skipped | undefined): void => {
    const now = automations.get(due.id);
    if (now && (now.skipped || change())) automations.put({ ...now, skipped: change(now.skipped) });
  };
  const catchesUp = automation.missed === 'catch-up';
  let cleared: Promise<void> | undefined;
  const onStart = (): void => {
    updateSkipped((skipped) => (times.length === 0 && skipped ? { ...skipped, caughtUp: true } : undefined));
    // This run also serves as any postponed one. If clearing the claim fails, the worst result is one extra run.
    cleared = clearClaim(postponedSlot(store, due)).then(releaseLock, releaseLock);
  };
  if ((onTime || catchesUp) && (await launchAutomation(services, automation, onStart))) return cleared;
  updateSkipped((skipped) => withSkipped(skipped, times));
  if (catchesUp) await postponedSlot(store, due).set(Date.now());
  await clearClaim();
}

function withSkipped(before: Skipped | undefined, times: number[]): Skipped | undefined {
  const [first] = times;
  if (first === undefined) return before;
  if (!before || before.caughtUp) return { first, count: times.length };
  return { ...before, count: before.count + times.length };
}

/**
 * Claims the times that have fallen due, so that no other tab runs them, and says whether the last is recent enough to
 * run. An earlier claim is taken over if its tab closed before it had saved a run.
 */
async function claim(
  services: Services,
  automation: Automation,
): Promise<{ times: number[]; onTime: boolean }> {
  const { store } = services;
  const { id, schedule, since } = automation;
  const slots = [store.slot<number>(`automation/${id}`), claimSlot(store, automation)];
  const [claimed = 0, pendingFrom] = await getSlots(store, slots);
  const isAbandoned =
    pendingFrom !== undefined && ((await runsOf(services, automation))[0]?.createdAt ?? 0) < claimed;
  if (pendingFrom !== undefined && !isAbandoned) await claimSlot(store, automation).delete();
  const now = Date.now();
  const handledUntil = Math.max(since, isAbandoned ? pendingFrom : claimed);
  const times = runsBetween(schedule, handledUntil, now, MAX_SKIPPED_COUNT);
  if (times.length === 0) return { times, onTime: false };
  await setSlots(store, slots, [now, handledUntil]);
  return {
    times,
    onTime: runsBetween(schedule, Math.max(handledUntil, now - ON_TIME_MS), now, 1).length > 0,
  };
}

/** Whether a run was postponed because another was going, and can start now. An edit or a pause cancels it. */
async function hasPostponedRun(services: Services, automation: Automation): Promise<boolean> {
  const postponedAt = await postponedSlot(services.store, automation).get();
  return (
    postponedAt !== undefined && postponedAt >= automation.since && !(await isRunning(services, automation))
  );
}

/** Holds the start of the claimed period, until the run or the count of skipped runs is saved. */
function claimSlot(store: Store, { id }: Automation): DeviceSlot<number> {
  return store.slot(`automation/${id}/claim`);
}

/** Holds the time at which a run was postponed. */
function postponedSlot(store: Store, { id }: Automation): DeviceSlot<number> {
  return store.slot(`automation/${id}/owed`);
}
