/** Settings are merged record by record, so a backup can add to them but never replace one. */
import type * as Y from 'yjs';
import { nameOf } from '$lib/domain/automations';
import { DEFAULT_PREFERENCES, MODEL_CHOICES } from '$lib/domain/preferences';
import type { Settings } from '$lib/store/settings';
import type { BackupSettings } from './schema';
import type { Scope } from './scope';

const TABLES = ['projects', 'connections', 'profiles', 'plugins', 'automations'] as const;

export const ASKS_AGAIN = 'Agents that were set never to ask for approval ask again.';

export function settingsIn(settings: Settings, scope: Scope): object {
  const { preferences, projects, connections, profiles, plugins, automations } = settings;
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
  };
}

/** Yjs keeps a tombstone for a deleted key, and has no public way to ask for it. */
function wasDeleted(map: Y.Map<unknown>, key: string): boolean {
  return map._map.get(key)?.deleted ?? false;
}

/** The names of the backup's records that were deleted on this device. */
export function deletedSettings(doc: Y.Doc, backup: BackupSettings): string[] {
  return TABLES.flatMap((table) =>
    backup[table]
      .filter(({ id }) => wasDeleted(doc.getMap(table), id))
      .map((record) => nameOf({ text: '', ...record })),
  );
}

/** The part of a backup's settings that this device lacks. */
export function missingSettings(doc: Y.Doc, backup: BackupSettings, revive: boolean): BackupSettings {
  const lacking = <Table extends (typeof TABLES)[number]>(table: Table): BackupSettings[Table] => {
    const map = doc.getMap(table);
    return backup[table].filter(
      ({ id }) => !map.has(id) && (revive || !wasDeleted(map, id)),
    ) as BackupSettings[Table];
  };
  const own = doc.getMap('preferences');
  // These choices decide where every conversation is sent, so only a device with no model yet takes them.
  const keepsModels = doc.getMap('connections').size > 0;
  const isWanted = ([key]: [string, unknown]): boolean =>
    !own.has(key) &&
    !wasDeleted(own, key) &&
    !(keepsModels && MODEL_CHOICES.some((choice) => choice === key));
  return {
    preferences: Object.fromEntries(Object.entries(backup.preferences).filter(isWanted)),
    projects: lacking('projects'),
    connections: lacking('connections'),
    profiles: lacking('profiles'),
    plugins: lacking('plugins'),
    automations: lacking('automations'),
  };
}

/** Adds settings with nothing switched on that acts by itself, and returns what the user should know of that. */
export function addSettings(doc: Y.Doc, missing: BackupSettings, device: string): string[] {
  const { packageAddress, ...preferences } = missing.preferences;
  const tamed: BackupSettings = {
    ...missing,
    automations: missing.automations.map((automation) => ({ ...automation, paused: 'user', device })),
    profiles: missing.profiles.map(({ approval, ...profile }) =>
      approval && approval !== 'never' ? { ...profile, approval } : profile,
    ),
  };
  for (const [key, value] of Object.entries(preferences)) doc.getMap('preferences').set(key, value);
  for (const table of TABLES) for (const record of tamed[table]) doc.getMap(table).set(record.id, record);

  const hosts = [
    ...missing.connections.map(({ baseUrl }) => baseUrl),
    ...missing.plugins.map((plugin) => (plugin.kind === 'server' ? plugin.url : '')),
  ].flatMap((address) => (address ? new URL(address).host : []));
  return [
    hosts.length > 0 && `Servers were added without their keys: ${[...new Set(hosts)].join(', ')}.`,
    Boolean(preferences.instructions) && 'Personal instructions were added, and every agent gets them.',
    missing.automations.length > 0 && 'Restored automations are paused.',
    missing.profiles.some(({ approval }) => approval === 'never') && ASKS_AGAIN,
    typeof packageAddress === 'string' &&
      `The address for Python packages, ${packageAddress}, was not restored. Enter it under Running code if you trust it.`,
  ].filter((note) => note !== false);
}
