/** Compares the settings of a device that joins a vault ("ours") with those of the other devices ("theirs"). */
import * as Y from 'yjs';
import { automationName } from '$lib/domain/automations';
import { MODEL_CHOICES, type Preferences } from '$lib/domain/preferences';
import { recordIdOf } from '$lib/store/records/version-map';
import { isSame } from '$lib/store/records/versions';
import { EditableRecords, Fields } from '$lib/store/records/views';
import { clocksOf } from '$lib/store/state-vectors';

/** What the user sees a record of each map called. */
const RECORD_LABELS = {
  projects: 'Project',
  profiles: 'Agent',
  plugins: 'Plugin',
  automations: 'Automation',
  connections: 'Connection',
};
const MAPS = ['preferences', ...(Object.keys(RECORD_LABELS) as (keyof typeof RECORD_LABELS)[])] as const;
const PREFERENCE_LABELS: Partial<Record<keyof Preferences, string>> = {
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
  /** The label to show. Without one, the user is not asked and the other devices' value wins. */
  name?: string;
  /** Undefined for a record that this device has deleted. */
  ours: unknown;
  theirs: unknown;
}

function accessorsOf(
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

/** The Yjs items of a map and of its versions, each with the id of the record or field that it sets. */
function writesIn(doc: Y.Doc, map: MapName): [string, Y.Item][] {
  const versions = [...doc.getMap(`${map}.versions`)._map];
  return [
    ...doc.getMap(map)._map,
    ...versions.map(([key, item]): [string, Y.Item] => [recordIdOf(key), item]),
  ];
}

/** The ids whose current value includes a write that the other document lacks. */
function idsWithUnseenWrites(doc: Y.Doc, map: MapName, other: Y.Doc): Set<string> {
  const known = clocksOf(Y.encodeStateVector(other));
  const isNew = ({ deleted, lastId }: Y.Item): boolean =>
    !deleted && lastId.clock >= (known.get(lastId.client) ?? 0);
  return new Set(writesIn(doc, map).flatMap(([id, item]) => (isNew(item) ? id : [])));
}

/** A preference that a feature has added is named after its key: `wordsPerMinute` is "Words per minute". */
function preferenceLabel(key: string): string | undefined {
  if (MODEL_CHOICES.some((choice) => choice === key)) return undefined;
  const words = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return PREFERENCE_LABELS[key as keyof Preferences] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function labelFor(map: MapName, id: string, value: unknown): string | undefined {
  if (map === 'preferences') return preferenceLabel(id);
  return `${RECORD_LABELS[map]} “${automationName({ text: '', ...(value as Named) })}”`;
}

/**
 * Finds the values that both sides changed concurrently, and the records that only this device has deleted. Any other
 * change on one side alone merges without a conflict.
 */
export function differencesOf(ours: Y.Doc, theirs: Y.Doc): Difference[] {
  return MAPS.flatMap((map) => {
    const [here, there] = [accessorsOf(ours, map), accessorsOf(theirs, map)];
    const [newHere, newThere] = [
      idsWithUnseenWrites(ours, map, theirs),
      idsWithUnseenWrites(theirs, map, ours),
    ];
    return [...new Set(writesIn(ours, map).map(([id]) => id))].flatMap((id): Difference[] => {
      const values = { ours: here.get(id), theirs: there.get(id) };
      if (values.theirs === undefined || isSame(values.ours, values.theirs)) return [];
      const deleted = values.ours === undefined && map !== 'preferences';
      // Connections never conflict: their models merge, and each device has its own API key.
      const concurrent = newHere.has(id) && newThere.has(id) && map !== 'connections';
      return deleted || concurrent ? [{ map, id, name: labelFor(map, id, values.theirs), ...values }] : [];
    });
  });
}

export function applySide(doc: Y.Doc, difference: Difference, side: 'ours' | 'theirs'): void {
  accessorsOf(doc, difference.map).set(difference.id, difference[side]);
}
