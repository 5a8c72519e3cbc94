import type { Services } from '$lib/agent/services';
import { MAX_SKIPPED_COUNT, type Automation, type Skipped } from '$lib/domain/automations';
import { isAccepted } from '$lib/store/device/accepted-automations';
import { deleteSlots, getSlots, setSlots } from '$lib/store/device/slot-groups';
import type { DeviceSlot } from '$lib/store/device-slot';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import { countCutRuns, isGoing, launch, runsOf } from './launch';
import { faultInSchedule, runsBetween } from './schedule';

/** Hidden tabs get a timer about once a minute, so a run this late is still on time and not missed. */
const ON_TIME_MS = 3 * 60_000;
const CHECK_EVERY_MS = 15_000;

/** Hears from paired devices, one of which may have paused, moved or deleted an automation. */
type CatchUp = () => Promise<void>;

/** Every tab checks the schedules. They take turns, and the first to claim a due time runs it. */
export function startScheduler(services: Services, catchUp: CatchUp): void {
  // The next check takes over whatever a failed one had claimed.
  const checkAll = (): void => void runWhatIsDue(services, catchUp).catch(() => undefined);
  setInterval(checkAll, CHECK_EVERY_MS);
  checkAll();
  // By then the other tabs have said which runs are still going.
  setTimeout(() => {
    for (const automation of services.settings.automations.value)
      if (isActive(services, automation)) countCutRuns(services, automation).catch(() => undefined);
  }, CHECK_EVERY_MS);
}

export async function runWhatIsDue(services: Services, catchUp?: CatchUp): Promise<void> {
  const { settings, store } = services;
  const save = store.state.value;
  // This tab will never save again, so a run that it claimed would be paid for and lost.
  if (save.status === 'failed' && save.cause === 'newer-format') return;
  await Promise.all(
    settings.automations.value
      .filter((each) => isActive(services, each))
      .map((each) => check(services, each, catchUp)),
  );
}

function isActive({ store }: Services, { paused, device, schedule }: Automation): boolean {
  return !paused && device === store.deviceId && !faultInSchedule(schedule);
}

/** A tab's turn lasts until what it has claimed is on disk. The run itself goes on after that. */
function check(services: Services, due: Automation, catchUp?: CatchUp): Promise<void> {
  return new Promise((resolve) => {
    const turn = (): Promise<void> =>
      new Promise((endTurn) => resolve(claimAndRun(services, due, endTurn, catchUp).finally(endTurn)));
    void navigator.locks.request(services.store.lockName(`schedule/${due.id}`), turn);
  });
}

async function claimAndRun(
  services: Services,
  due: Automation,
  endTurn: () => void,
  catchUp?: CatchUp,
): Promise<void> {
  const { store, settings } = services;
  const { automations } = settings;
  // Its due times stay unclaimed, and count as missed once it is accepted.
  if (!(await isAccepted(store, due))) return;
  const { times, onTime } = await claim(services, due);
  if (times.length === 0 && !(await isOwed(services, due))) return;
  await catchUp?.();
  await store.refresh([SETTINGS_DOC]);
  await countCutRuns(services, due);
  const automation = automations.get(due.id);
  const settle = async (...slots: DeviceSlot<number>[]): Promise<void> => {
    await store.saved();
    await deleteSlots(store, [claimSlot(store, due), ...slots]);
  };
  if (!automation || !isActive(services, automation) || !(await isAccepted(store, automation)))
    return settle(owedSlot(store, due));

  const note = (change: (skipped?: Skipped) => Skipped | undefined): void => {
    const now = automations.get(due.id);
    if (now && (now.skipped || change())) automations.put({ ...now, skipped: change(now.skipped) });
  };
  const catchesUp = automation.missed === 'catch-up';
  let settled: Promise<void> | undefined;
  const onStart = (): void => {
    note((skipped) => (times.length === 0 && skipped ? { ...skipped, caughtUp: true } : undefined));
    // This run makes up for any that was owed. A failure here costs one run more.
    settled = settle(owedSlot(store, due)).then(endTurn, endTurn);
  };
  if ((onTime || catchesUp) && (await launch(services, automation, onStart))) return settled;
  note((skipped) => withSkipped(skipped, times));
  if (catchesUp) await owedSlot(store, due).set(Date.now());
  await settle();
}

function withSkipped(before: Skipped | undefined, times: number[]): Skipped | undefined {
  const [first] = times;
  if (first === undefined) return before;
  if (!before || before.caughtUp) return { first, count: times.length };
  return { ...before, count: before.count + times.length };
}

/**
 * Marks everything up to now as dealt with. Gives the times that had fallen due, and whether the last is recent enough to run.
 * A claim is taken over if its tab ended before it had saved a run.
 */
async function claim(
  services: Services,
  automation: Automation,
): Promise<{ times: number[]; onTime: boolean }> {
  const { store } = services;
  const { id, schedule, since } = automation;
  const slots = [store.slot<number>(`automation/${id}`), claimSlot(store, automation)];
  const [claimed = 0, unsettled] = await getSlots(store, slots);
  const isAbandoned =
    unsettled !== undefined && ((await runsOf(services, automation))[0]?.createdAt ?? 0) < claimed;
  if (unsettled !== undefined && !isAbandoned) await claimSlot(store, automation).delete();
  const now = Date.now();
  const dealtWith = Math.max(since, isAbandoned ? unsettled : claimed);
  const times = runsBetween(schedule, dealtWith, now, MAX_SKIPPED_COUNT);
  if (times.length === 0) return { times, onTime: false };
  await setSlots(store, slots, [now, dealtWith]);
  return { times, onTime: runsBetween(schedule, Math.max(dealtWith, now - ON_TIME_MS), now, 1).length > 0 };
}

/** A run that was put off while the one before was going is owed once that has ended. An edit or a pause cancels it. */
async function isOwed(services: Services, automation: Automation): Promise<boolean> {
  const owedSince = await owedSlot(services.store, automation).get();
  return owedSince !== undefined && owedSince >= automation.since && !(await isGoing(services, automation));
}

/** Holds where a claim began, until its run or its note of skipped runs is saved. */
function claimSlot(store: Store, { id }: Automation): DeviceSlot<number> {
  return store.slot(`automation/${id}/claim`);
}

function owedSlot(store: Store, { id }: Automation): DeviceSlot<number> {
  return store.slot(`automation/${id}/owed`);
}
