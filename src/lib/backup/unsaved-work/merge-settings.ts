/**
 * The file may come from someone else. So missing settings are added, as from a backup, but an existing setting
 * that affects what Easel does changes only if the user agrees.
 */
import * as Y from 'yjs';
import { automationName } from '$lib/domain/automations';
import { isRedacted } from '$lib/domain/secrets/redaction';
import type { SuggestedChange } from '$lib/domain/suggested-change';
import { Settings } from '$lib/store/documents/settings';
import { isSame } from '$lib/store/records/versions';
import { mapsOf, mergeCopy } from '../redaction/document-copy';
import { Index, type BackupSettings } from '../schema';
import { settingsInScope } from '../settings-records';
import type { UnsavedDocument } from './read';

const TABLES = {
  projects: 'project',
  profiles: 'agent',
  connections: 'connection',
  plugins: 'plugin',
  automations: 'automation',
} as const;
/** A stored key would be sent to the new address, so these fields can only be changed in Settings. */
const ADDRESS_FIELDS = ['baseUrl', 'url', 'preset'];
/** Fields that `addSettings` resets or leaves out, so a difference in them is expected. */
const IGNORED_FIELDS = ['device', 'paused', 'since', 'approval', 'packageAddress', 'files', 'kind'];
const PROSE_FIELDS = ['name', 'description', 'instructions'];

/** Throws for settings of the wrong shape. */
export function readSettings(doc: Y.Doc): BackupSettings {
  return Index.shape.settings.parse(settingsInScope(new Settings(doc), 'all'));
}

/** The settings as they would be with the file's changes. */
export function mergedSettings(here: Y.Doc, { doc, update, source }: UnsavedDocument): BackupSettings {
  if (!update) return readSettings(doc);
  const merged = new Y.Doc();
  Y.applyUpdate(merged, Y.encodeStateAsUpdate(here));
  if (source) mergeCopy(merged, mapsOf(doc), source);
  else Y.applyUpdate(merged, update);
  return readSettings(merged);
}

/** Lists fields for the user to read, one on each line. */
export function describeFields(fields: object): string {
  return Object.entries(fields)
    .map(([key, value]) => `${labelOf(key)}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n');
}

function labelOf(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/**
 * Suggests a change for each record that differs from the file's. `isOwn` means that this device wrote the file,
 * so changes to names, descriptions and instructions are applied without asking.
 */
export function reconcileSettings(
  settings: Settings,
  wanted: BackupSettings,
  isOwn: boolean,
  notes: Set<string>,
): SuggestedChange[] {
  const offers: SuggestedChange[] = [];
  function reconcile(name: string, own: object, theirs: object, apply: (changes: object) => void): void {
    const [taken, offered]: [Record<string, unknown>, Record<string, unknown>] = [{}, {}];
    for (const [key, value] of Object.entries(theirs)) {
      if (isSame(value, own[key as keyof object]) || IGNORED_FIELDS.includes(key)) continue;
      if (ADDRESS_FIELDS.includes(key))
        notes.add(`${name} has another address in the file, and keeps its own.`);
      else (isOwn && PROSE_FIELDS.includes(key) && !isRedacted(value) ? taken : offered)[key] = value;
    }
    if (Object.keys(taken).length > 0) {
      apply(taken);
      notes.add(`${name} got your unsaved changes.`);
    }
    if (Object.keys(offered).length > 0)
      offers.push({ name, text: describeFields(offered), take: () => apply(offered) });
  }

  const { preferences } = settings;
  for (const [key, value] of Object.entries(wanted.preferences)) {
    const name = key === 'instructions' ? 'Your personal instructions' : 'A preference';
    reconcile(name, preferences.value, { [key]: value }, (changes) => preferences.update(changes));
  }
  for (const [table, noun] of Object.entries(TABLES) as [keyof typeof TABLES, string][]) {
    const records = settings[table];
    for (const record of wanted[table]) {
      const own = records.get(record.id);
      if (!own) continue;
      reconcile(`The ${noun} “${automationName({ text: '', ...own })}”`, own, record, (changes) => {
        const present = records.get(record.id);
        if (present) records.put({ ...present, ...changes } as never);
      });
    }
  }
  return offers;
}
