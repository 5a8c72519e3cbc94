/** Settings are merged record by record, so a backup can add to them but never replace one. */
import type * as Y from 'yjs';
import { automationName } from '$lib/domain/automations';
import { DEFAULT_PREFERENCES, MODEL_CHOICES } from '$lib/domain/preferences';
import { lostSecretMessage } from '$lib/domain/secrets/address-secrets';
import { isRedacted } from '$lib/domain/secrets/redaction';
import type { Settings } from '$lib/store/documents/settings';
import { FALLBACK_PREFIX, recordIdOf } from '$lib/store/records/version-map';
import { firstVersion } from '$lib/store/records/versions';
import { EditableRecords, Fields, jsonCopy } from '$lib/store/records/views';
import type { BackupSettings } from './schema';
import type { BackupScope } from './scope';

const TABLES = ['projects', 'connections', 'profiles', 'plugins', 'automations'] as const;
const KNOWN_MAPS = ['preferences', ...TABLES].flatMap((name) => [name, `${name}.versions`]);

export const APPROVAL_RESET_NOTE = 'Agents that were set never to ask for approval ask again.';

export function settingsInScope(settings: Settings, scope: BackupScope): object {
  const { doc, preferences, projects, connections, profiles, plugins, automations } = settings;
  if (scope !== 'all')
    return { projects: projects.value.filter(({ id }) => 'project' in scope && id === scope.project) };
  const defaults: Record<string, unknown> = { ...DEFAULT_PREFERENCES };
  return {
    preferences: Object.fromEntries(
      Object.entries(preferences.value).filter(([key, value]) => value !== defaults[key]),
    ),
    projects: projects.value,
    connections: connections.value,
    profiles: profiles.value.filter(({ id }) => profiles.originOf(id) !== 'shipped'),
    plugins: plugins.value,
    automations: automations.value,
    other: Object.fromEntries(
      [...doc.share.keys()].filter(isUnknownMap).map((name) => [name, doc.getMap(name).toJSON()]),
    ),
  };
}

/** Whether this map of the settings document is one that only a later release knows. */
function isUnknownMap(name: string): boolean {
  return !KNOWN_MAPS.includes(name);
}

/** The ids that a map has now, and those that it ever had. Yjs keeps deleted keys, and has no public way to ask for them. */
function idsIn(doc: Y.Doc, name: string): { now: Set<string>; ever: Set<string> } {
  const [whole, versions] = [doc.getMap(name), doc.getMap(`${name}.versions`)];
  return {
    now: new Set([...whole.keys(), ...[...versions.keys()].map(recordIdOf)]),
    ever: new Set([...whole._map.keys(), ...[...versions._map.keys()].map(recordIdOf)]),
  };
}

/** The names of the backup's records that were deleted on this device. */
export function deletedSettings(doc: Y.Doc, backup: BackupSettings): string[] {
  return TABLES.flatMap((table) => {
    const { now, ever } = idsIn(doc, table);
    return backup[table]
      .filter(({ id }) => ever.has(id) && !now.has(id))
      .map((record) => automationName({ text: '', ...record }));
  });
}

/** The part of a backup's settings that this device lacks. */
export function missingSettings(doc: Y.Doc, backup: BackupSettings, revive: boolean): BackupSettings {
  const lacking = <Table extends (typeof TABLES)[number]>(table: Table): BackupSettings[Table] => {
    const taken = idsIn(doc, table)[revive ? 'now' : 'ever'];
    return backup[table].filter(({ id }) => !taken.has(id)) as BackupSettings[Table];
  };
  const own = idsIn(doc, 'preferences').ever;
  // These choices decide where every conversation is sent, so only a device with no model yet takes them.
  const keepsModels = idsIn(doc, 'connections').now.size > 0;
  const isWanted = ([key]: [string, unknown]): boolean =>
    !own.has(key) && !(keepsModels && MODEL_CHOICES.some((choice) => choice === key));
  const other = Object.entries(backup.other)
    .filter(([name]) => isUnknownMap(name))
    .map(([name, entries]) => {
      const { ever } = idsIn(doc, name);
      return [name, Object.fromEntries(Object.entries(entries).filter(([key]) => !ever.has(key)))] as const;
    });
  return {
    preferences: Object.fromEntries(Object.entries(backup.preferences).filter(isWanted)),
    projects: lacking('projects'),
    connections: lacking('connections'),
    profiles: lacking('profiles'),
    plugins: lacking('plugins'),
    automations: lacking('automations'),
    other: Object.fromEntries(other.filter(([, entries]) => Object.keys(entries).length > 0)),
    contents: backup.contents,
  };
}

/** Adds a fallback for a redacted value. The real value replaces it if that arrives from a paired device. */
function addFallback(doc: Y.Doc, map: string, id: string, value: object): void {
  doc.getMap(`${map}.versions`).set(`${FALLBACK_PREFIX}${doc.clientID}/${id}`, firstVersion(jsonCopy(value)));
}

/** Adds settings with automations paused and approvals on, and returns the notes to show the user. */
export function addSettings(doc: Y.Doc, missing: BackupSettings, device: string): string[] {
  const { packageAddress, ...preferences } = missing.preferences;
  const inactive: BackupSettings = {
    ...missing,
    automations: missing.automations.map((automation) => ({ ...automation, paused: 'user', device })),
    profiles: missing.profiles.map(({ approval, ...profile }) =>
      approval && approval !== 'never' ? { ...profile, approval } : profile,
    ),
  };
  const { instructions, ...others } = preferences;
  if (isRedacted(instructions)) addFallback(doc, 'preferences', 'instructions', { instructions });
  new Fields<object>(doc, 'preferences', {}).update(isRedacted(instructions) ? others : preferences);
  for (const table of TABLES) {
    const records = new EditableRecords<{ id: string }>(doc, table, () => 0);
    for (const record of inactive[table]) {
      // A skill's record does not show whether its files were redacted, so every skill is added as a fallback.
      if (isRedacted(record) || record.kind === 'skill') addFallback(doc, table, record.id, record);
      else records.put(record);
    }
  }
  for (const [name, entries] of Object.entries(missing.other))
    for (const [key, value] of Object.entries(entries)) doc.getMap(name).set(key, value);

  const servers = [
    ...missing.connections.map(({ name, baseUrl }) => ({
      name,
      address: baseUrl,
      kind: 'connection' as const,
    })),
    ...missing.plugins.flatMap((plugin) =>
      plugin.kind === 'server' ? { ...plugin, address: plugin.url } : [],
    ),
  ];
  const hosts = [...new Set(servers.flatMap(({ address }) => (address ? new URL(address).host : [])))];
  return [
    hosts.length > 0 &&
      `New ${hosts.length > 1 ? 'servers' : 'server'}: ${hosts.join(', ')}. If a server needs a key, enter it in Settings.`,
    ...servers.map(({ name, address, kind }) => isRedacted(address) && lostSecretMessage(name, kind)),
    Boolean(preferences.instructions) && 'Personal instructions were added, and every agent gets them.',
    missing.automations.length > 0 && 'Restored automations are paused.',
    missing.profiles.some(({ approval }) => approval === 'never') && APPROVAL_RESET_NOTE,
    typeof packageAddress === 'string' &&
      `The address for Python packages, ${packageAddress}, was not restored. Enter it under Running code if you trust it${isRedacted(packageAddress) ? ', with the secret that no backup has' : ''}.`,
  ].filter((note) => note !== false);
}
