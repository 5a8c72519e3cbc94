import { writtenIn } from '$lib/sandbox/changes';
import { LIMITS } from '$lib/sandbox/limits';
import type { RunOutcome } from '$lib/sandbox/run/execution';
import type { Session } from '../session';
import type { ConsoleState } from './consoles';
import type { Snapshot } from './snapshot';
import { UnsavedChanges } from './unsaved-changes';

/**
 * Saves a run's changes. If the run was cut short or wrote too many files, it holds them for the user to keep or
 * discard. `script` is the id of the file that the user ran.
 */
export async function saveOrHold(
  session: Session,
  snapshot: Snapshot,
  { end, ...reported }: RunOutcome,
  script?: string,
): Promise<Pick<ConsoleState, 'changes' | 'notes' | 'leftovers'>> {
  const changes = await snapshot.resolve(reported);
  const count = writtenIn(changes).length;
  const tooMany = count > LIMITS.filesSavedUnasked;
  if (end.cause === 'exit' && !tooMany) return snapshot.save(changes, script === undefined);
  if (changes.changed.size === 0 || session.deleted.value) return { notes: changes.refused };
  const note = `The script wrote ${count} files. More than ${LIMITS.filesSavedUnasked} are not saved unasked.`;
  return {
    notes: [...changes.refused, ...(tooMany ? [note] : [])],
    leftovers: await UnsavedChanges.of(session).add(changes, snapshot.originalsOf(changes), script),
  };
}
