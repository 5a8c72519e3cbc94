const TYPES = ['null', 'boolean', 'number', 'string', 'array', 'object'];

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** The order in which `jq` sorts: by type, then by value, with arrays and objects compared part by part. */
export function compareJson(a: unknown, b: unknown): number {
  if (typeOf(a) !== typeOf(b)) return TYPES.indexOf(typeOf(a)) - TYPES.indexOf(typeOf(b));
  if (Array.isArray(a) && Array.isArray(b)) {
    return (
      a
        .slice(0, b.length)
        .map((item, index) => compareJson(item, b[index]))
        .find(Boolean) ?? a.length - b.length
    );
  }
  if (typeOf(a) === 'object') return compareJson(keysAndValues(a), keysAndValues(b));
  return (a as string) < (b as string) ? -1 : a === b ? 0 : 1;
}

function keysAndValues(value: unknown): unknown[] {
  const entries = Object.entries(value as object).sort(([a], [b]) => compareJson(a, b));
  return [entries.map(([key]) => key), entries.map(([, item]) => item)];
}

/** Fails as `jq` does where the library would give null. */
export function refuseJson(action: string, ...values: unknown[]): never {
  const shown = values.map((value) => `${typeOf(value)} (${JSON.stringify(value)?.slice(0, 20)})`);
  throw new Error(`${shown.join(' and ')} cannot be ${action}`);
}
