import type { Question } from '$lib/transfer/sync/joining';
import { formatCount } from '../kit/format';

const NAMED = 4;

export function nameSome(names: string[]): string {
  const rest = names.length > NAMED ? ` and ${formatCount(names.length - NAMED)} more` : '';
  return names.slice(0, NAMED).join(', ') + rest;
}

/** One side of a setting. Of a record, only the fields in which the other side differs. */
export function describeValue({ values }: Question, side: 'ours' | 'theirs'): string {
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
