import { MOST_COUNTED, type Automation, type Skipped } from '$lib/domain/automations';
import { SETTINGS_DOC } from '$lib/store/document-ids';
import type { Services } from '../services';
import { isGoing, launch } from './launch';
import { faultInSchedule, runsBetween } from './schedule';

/** Hidden tabs get a timer about once a minute, so a run this late is still on time and not missed. */
const ON_TIME_MS = 3 * 60_000;
const CHECK_EVERY_MS = 15_000;

/** Hears from paired devices, one of which may have paused, moved or deleted an automation. */
type CatchUp = () => Promise<void>;

/** Every tab checks the schedules. Claiming a due time is one transaction, so exactly one of them runs it. */
export function startScheduler(services: Services, catchUp: CatchUp): void {
  // A failed check claims nothing, so the next one makes up for it.
  const checkAll = (): void => void runWhatIsDue(services, catchUp).catch(() => undefined);
  setInterval(checkAll, CHECK_EVERY_MS);
  checkAll();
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

async function check(services: Services, due: Automation, catchUp?: CatchUp): Promise<void> {
  const { automations } = services.settings;
  const { db } = services.store;
  const { times, onTime } = await claim(services, due);
  if (times.length === 0 && !(await claimOwed(services, due))) return;
  await catchUp?.();
  await services.store.refresh([SETTINGS_DOC]);
  const automation = automations.get(due.id);
  if (!automation || !isActive(services, automation)) return;

  const note = (change: (skipped?: Skipped) => Skipped | undefined): void => {
    const now = automations.get(due.id);
    if (now && (now.skipped || change())) automations.put({ ...now, skipped: change(now.skipped) });
  };
  const catchesUp = automation.missed === 'catch-up';
  const onStart = (): void => {
    // This run makes up for any that was owed. A failure here costs one run more.
    db.device.delete(owedSlot(due)).catch(() => undefined);
    note((skipped) => (times.length === 0 && skipped ? { ...skipped, caughtUp: true } : undefined));
  };
  if ((onTime || catchesUp) && (await launch(services, automation, onStart))) return;
  note((skipped) => withSkipped(skipped, times));
  await services.store.flush();
  if (catchesUp) await db.device.put(Date.now(), owedSlot(due));
}

function withSkipped(before: Skipped | undefined, times: number[]): Skipped | undefined {
  const [first] = times;
  if (first === undefined) return before;
  if (!before || before.caughtUp) return { first, count: times.length };
  return { ...before, count: before.count + times.length };
}

/** Marks everything up to now as dealt with. Gives the times that had fallen due, and whether the last is recent enough to run. */
function claim(
  { store: { db } }: Services,
  { id, schedule, since }: Automation,
): Promise<{ times: number[]; onTime: boolean }> {
  const slot = `automation/${id}`;
  return db.transaction('rw', db.device, async () => {
    const now = Date.now();
    const dealtWith = Math.max(since, ((await db.device.get(slot)) as number | undefined) ?? 0);
    const times = runsBetween(schedule, dealtWith, now, MOST_COUNTED);
    if (times.length === 0) return { times, onTime: false };
    await db.device.put(now, slot);
    return { times, onTime: runsBetween(schedule, Math.max(dealtWith, now - ON_TIME_MS), now, 1).length > 0 };
  });
}

/** Takes the run that was put off while the one before was going, once that has ended. An edit or a pause cancels it. */
async function claimOwed(services: Services, automation: Automation): Promise<boolean> {
  const { db } = services.store;
  const slot = owedSlot(automation);
  if ((await db.device.get(slot)) === undefined || (await isGoing(services, automation))) return false;
  return db.transaction('rw', db.device, async () => {
    const owedSince = (await db.device.get(slot)) as number | undefined;
    await db.device.delete(slot);
    return owedSince !== undefined && owedSince >= automation.since;
  });
}

function owedSlot({ id }: Automation): string {
  return `automation/${id}/owed`;
}
