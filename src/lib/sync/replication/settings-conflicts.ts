/** Where the settings of a joining device and those of the others disagree. */
import * as Y from 'yjs';
import { automationName } from '$lib/domain/automations';
import type { MODEL_CHOICES, Preferences } from '$lib/domain/preferences';
import { recordIdOf } from '$lib/store/records/version-map';
import { isSame } from '$lib/store/records/versions';
import { EditableRecords, Fields } from '$lib/store/records/views';
import { clocksOf } from '$lib/store/state-vectors';

/** What one record of each map is called. */
const RECORDS = {
  projects: 'Project',
  profiles: 'Agent',
  plugins: 'Plugin',
  automations: 'Automation',
  connections: 'Connection',
};
const MAPS = ['preferences', ...(Object.keys(RECORDS) as (keyof typeof RECORDS)[])] as const;
const PREFERENCES: Record<Exclude<keyof Preferences, (typeof MODEL_CHOICES)[number]>, string> = {
  instructions: 'Personal instructions',
  defaultProfile: 'Default agent',
  stepLimit: 'Step limit',
  handOverLimit: 'Hand-over limit',
  autoCompact: 'Automatic summaries',
  conversationLimit: 'Spending limit per conversation',
  dailyLimit: 'Spending limit per day',
  scriptIdleSeconds: 'Idle limit for scripts',
  scriptTotalSeconds: 'Time limit for scripts',
  scriptNetwork: 'Network for scripts',
  packageAddress: 'Address for Python packages',
  showTags: 'Tags in the sidebar',
  showModels: 'Models in the sidebar',
};

type MapName = (typeof MAPS)[number];
type Named = { id: string; name?: string };

export interface Difference {
  map: MapName;
  id: string;
  /** Missing where the user is not asked, and the others' value is taken. */
  name?: string;
  /** Undefined for a record that this device has deleted. */
  ours: unknown;
  theirs: unknown;
}

function viewOf(
  doc: Y.Doc,
  map: MapName,
): { get(id: string): unknown; set(id: string, value: unknown): void } {
  if (map === 'preferences') {
    const fields = new Fields<Record<string, unknown>>(doc, map, {});
    return { get: (id) => fields.value[id], set: (id, value) => fields.update({ [id]: value }) };
  }
  const records = new EditableRecords<Named>(doc, map, () => 0);
  return {
    get: (id) => records.get(id),
    set: (id, value) => (value ? records.put(value as Named) : records.delete(id)),
  };
}

/** Every write that a map has had, by the id that it was for. */
function writesIn(doc: Y.Doc, map: MapName): [string, Y.Item][] {
  const versions = [...doc.getMap(`${map}.versions`)._map];
  return [
    ...doc.getMap(map)._map,
    ...versions.map(([key, item]): [string, Y.Item] => [recordIdOf(key), item]),
  ];
}

/** The ids whose present value has a write in it that another copy lacks. */
function newsIn(doc: Y.Doc, map: MapName, other: Y.Doc): Set<string> {
  const known = clocksOf(Y.encodeStateVector(other));
  const isNew = ({ deleted, lastId }: Y.Item): boolean =>
    !deleted && lastId.clock >= (known.get(lastId.client) ?? 0);
  return new Set(writesIn(doc, map).flatMap(([id, item]) => (isNew(item) ? id : [])));
}

function nameFor(map: MapName, id: string, value: unknown): string | undefined {
  if (map === 'preferences') return PREFERENCES[id as keyof typeof PREFERENCES];
  return `${RECORDS[map]} “${automationName({ text: '', ...(value as Named) })}”`;
}

/** What both sides set unknown to each other, and the records that only the others still have. A change on one side alone is none. */
export function differencesOf(ours: Y.Doc, theirs: Y.Doc): Difference[] {
  return MAPS.flatMap((map) => {
    const [here, there] = [viewOf(ours, map), viewOf(theirs, map)];
    const [newHere, newThere] = [newsIn(ours, map, theirs), newsIn(theirs, map, ours)];
    return [...new Set(writesIn(ours, map).map(([id]) => id))].flatMap((id): Difference[] => {
      const values = { ours: here.get(id), theirs: there.get(id) };
      if (values.theirs === undefined || isSame(values.ours, values.theirs)) return [];
      const deleted = values.ours === undefined && map !== 'preferences';
      // A connection's models merge, and its key is each device's own.
      const clashes = newHere.has(id) && newThere.has(id) && map !== 'connections';
      return deleted || clashes ? [{ map, id, name: nameFor(map, id, values.theirs), ...values }] : [];
    });
  });
}

export function choose(doc: Y.Doc, difference: Difference, side: 'ours' | 'theirs'): void {
  viewOf(doc, difference.map).set(difference.id, difference[side]);
}
