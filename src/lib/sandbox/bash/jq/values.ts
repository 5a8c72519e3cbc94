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

/** The types of input that `jq`'s functions take. The library answers any other with null, false or nothing. */
const INPUTS = new Map(
  Object.entries({
    string:
      'ascii_downcase ascii_upcase split splits test match capture scan sub gsub startswith endswith explode fromjson @base64d',
    array:
      'sort sort_by group_by unique unique_by min max min_by max_by implode transpose combinations @csv @tsv',
    number:
      'floor ceil round sqrt fabs log log2 log10 exp exp2 exp10 trunc cbrt sin cos tan asin acos atan gmtime',
    'array object':
      'keys keys_unsorted to_entries with_entries from_entries map map_values add any all flatten join',
    'number string': 'tonumber',
    'null array object': 'has',
    'null array': 'first last',
    'null string array': 'reverse index rindex indices',
    'null number string array object': 'length',
  }).flatMap(([types, names]) => names.split(' ').map((name) => [name, types.split(' ')] as const)),
);

/** With this many arguments, these take a generator and do not look at their input. */
const GENERATING = new Set(['any/2', 'all/2', 'first/1', 'last/1', 'add/1']);
const ORDERED = new Set(['keys_unsorted', 'to_entries', 'map', 'add', 'join', 'tojson', 'tostring', 'paths']);

export function checkJsonCall(input: unknown, name: string, arity: number): void {
  if (ORDERED.has(name)) noteKeyOrder(input);
  if (INPUTS.get(name)?.includes(typeOf(input)) === false && !GENERATING.has(`${name}/${arity}`)) {
    refuseJson(`given to ${name}`, input);
  }
}

export function checkJsonIndex(value: unknown, index: unknown): void {
  const wanted = Array.isArray(value) ? 'number' : typeof value === 'object' ? 'string' : undefined;
  if (value !== null && typeOf(index) !== wanted) refuseJson(`indexed with ${JSON.stringify(index)}`, value);
}

/** Set while a filter runs, which it does without a pause. */
let reordered = false;

/** JavaScript puts keys that are whole numbers first, and forgets the order in which they came. */
export function noteKeyOrder(value: unknown): void {
  if (typeOf(value) !== 'object') return;
  const [first = '', second] = Object.keys(value as object);
  reordered ||= second !== undefined && /^(0|[1-9]\d{0,9})$/.test(first);
}

/** Ends a run of `jq` that prints these values in their own order. */
export function keyOrderWarning(printed: unknown[]): string {
  const pending = [...printed];
  while (pending.length > 0 && !reordered) {
    const value = pending.pop();
    noteKeyOrder(value);
    if (value && typeof value === 'object') for (const item of Object.values(value)) pending.push(item);
  }
  const warn = reordered;
  reordered = false;
  return warn
    ? 'jq: warning: keys that are whole numbers come first, in rising order, and not as written\n'
    : '';
}
