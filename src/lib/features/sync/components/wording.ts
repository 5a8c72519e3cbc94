import type { Device } from '$lib/sync/live/presence';
import type { Removal } from '$lib/sync/membership/config';
import type { Exclusion } from '$lib/sync/membership/exclusion';
import type { JoinConflict } from '$lib/sync/replication/joining';
import { formatCount } from '$lib/ui/kit/format';

const NAMED = 4;

export function listNames(names: string[]): string {
  const rest = names.length > NAMED ? ` and ${formatCount(names.length - NAMED)} more` : '';
  return names.slice(0, NAMED).join(', ') + rest;
}

export function exclusionTitle({ reason }: Exclusion): string {
  return reason === 'removed' ? 'This device was removed.' : 'This device lacks the new encryption key.';
}

/** What removing a device will do. Every device that stays is named, so that the user can spot an unknown one. */
export function describeRemoval(others: Device[], staying: Removal['staying']): string {
  const names = (hasKey: boolean): string =>
    others.flatMap(({ id, name }) => (!!staying[id] === hasKey ? `“${name}”` : [])).join(', ');
  const [following, waiting] = [names(true), names(false)];
  return [
    'It keeps what it has, but can read nothing newer, and what it writes is ignored. The work that it has synced stays. If it is in other hands, also revoke the bucket’s keys at your provider afterwards.',
    'Easel encrypts everything in the bucket again with a new key, and you get a new recovery code. The old code and open pairing links stop working.',
    following && `The new key also goes to ${following}, with no need to pair again.`,
    waiting &&
      `You will have to enter the new code on ${waiting}, since Easel has no safe way to send it there. Updating Easel there and syncing first usually avoids that.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** One side's value of a conflicting setting, as text. For a record, only the fields that differ are listed. */
export function describeValue({ values }: JoinConflict, side: 'ours' | 'theirs'): string {
  const [value, other] = side === 'ours' ? [values?.ours, values?.theirs] : [values?.theirs, values?.ours];
  if (typeof value !== 'object') return plainly(value);
  const [fields, others] = [{ ...value }, { ...(other as object) }] as Record<string, unknown>[];
  return Object.keys({ ...fields, ...others })
    .sort()
    .filter((field) => plainly(fields?.[field]) !== plainly(others?.[field]))
    .map((field) => `${field}: ${plainly(fields?.[field])}`)
    .join('\n');
}

function plainly(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'On' : 'Off';
  if (value === undefined || value === '') return 'None';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
