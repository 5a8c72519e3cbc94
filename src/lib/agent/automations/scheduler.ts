import type { Automation } from '$lib/domain/automations';
import type { Services } from '../services';
import { launch } from './launch';
import { faultInSchedule, nextRuns } from './schedule';

/** Hidden tabs get a timer about once a minute, so a run this late is still on time and not missed. */
const ON_TIME_MS = 3 * 60_000;
const CHECK_EVERY_MS = 15_000;

/** Hears from paired devices, one of which may have paused, moved or deleted an automation. */
type CatchUp = () => Promise<void>;

/** Every tab checks the schedules. Claiming a due time is one transaction, so exactly one of them runs it. */
export function startScheduler(services: Services, catchUp: CatchUp): void {
  // A failed check claims nothing, so the next one makes up for it.
  const check = (): void => void runWhatIsDue(services, catchUp).catch(() => undefined);
  setInterval(check, CHECK_EVERY_MS);
  check();
}

export async function runWhatIsDue(services: Services, catchUp?: CatchUp): Promise<void> {
  const { settings, store } = services;
  const save = store.state.value;
  // This tab will never save again, so a run that it claimed would be paid for and lost.
  if (save.status === 'failed' && save.cause === 'newer-format') return;
  const isActive = ({ paused, device, schedule }: Automation): boolean =>
    !paused && device === store.deviceId && !faultInSchedule(schedule);
  await Promise.all(
    settings.automations.value.filter(isActive).map(async (due) => {
      if (!(await claim(services, due))) return;
      await catchUp?.();
      const automation = settings.automations.get(due.id);
      if (automation && isActive(automation)) await launch(services, automation);
    }),
  );
}

/** Marks everything up to now as dealt with, and says whether that calls for a run. */
function claim({ store: { db } }: Services, { id, schedule, since, missed }: Automation): Promise<boolean> {
  const slot = `automation/${id}`;
  return db.transaction('rw', db.device, async () => {
    const now = Date.now();
    const dealtWith = Math.max(since, ((await db.device.get(slot)) as number | undefined) ?? 0);
    const isDueSince = (time: number): boolean => (nextRuns(schedule, time)[0] ?? Infinity) <= now;
    if (!isDueSince(dealtWith)) return false;
    await db.device.put(now, slot);
    return missed === 'catch-up' || isDueSince(Math.max(dealtWith, now - ON_TIME_MS));
  });
}
