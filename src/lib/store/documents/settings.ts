import type * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import { automationName, type Automation } from '$lib/domain/automations';
import type { Connection } from '$lib/domain/models';
import type { Plugin } from '$lib/domain/plugins';
import { DEFAULT_PREFERENCES, type Preferences } from '$lib/domain/preferences';
import type { Project } from '$lib/domain/projects';
import { EditableRecords, Fields } from '../records/views';
import { Profiles } from './profiles';

/** The settings document. It holds no secret: keys are in the device table. */
export class Settings {
  readonly preferences: Fields<Preferences>;
  readonly connections: EditableRecords<Connection>;
  readonly profiles: Profiles;
  readonly plugins: EditableRecords<Plugin>;
  readonly automations: EditableRecords<Automation>;
  readonly projects: EditableRecords<Project>;
  /** Notifies after any change, for code that depends on several parts of the settings. */
  readonly live = new Computed<Settings>(() => this);

  constructor(readonly doc: Y.Doc) {
    this.preferences = new Fields(doc, 'preferences', DEFAULT_PREFERENCES);
    doc.on('update', () => this.live.invalidate());
    this.profiles = new Profiles(doc);
    this.plugins = new EditableRecords<Plugin>(doc, 'plugins', byName);
    this.automations = new EditableRecords<Automation>(doc, 'automations', (a, b) =>
      automationName(a).localeCompare(automationName(b)),
    );
    this.projects = new EditableRecords<Project>(doc, 'projects', byName);
    this.connections = new EditableRecords<Connection>(doc, 'connections', byName);
  }
}

function byName(a: { name: string }, b: { name: string }): number {
  return a.name.localeCompare(b.name);
}
