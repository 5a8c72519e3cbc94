import type * as Y from 'yjs';
import { nameOf, type Automation } from '$lib/domain/automations';
import type { Connection } from '$lib/domain/models';
import type { Plugin } from '$lib/domain/plugins';
import { DEFAULT_PREFERENCES, type Preferences } from '$lib/domain/preferences';
import type { Project } from '$lib/domain/projects';
import { Computed } from '$lib/domain/signal';
import { Profiles } from './profiles';
import { Fields, Records } from './views';

/** The settings document. It holds no secret: keys are in the device table. */
export class Settings {
  readonly preferences: Fields<Preferences>;
  readonly connections: Records<Connection>;
  readonly profiles: Profiles;
  readonly plugins: Records<Plugin>;
  readonly automations: Records<Automation>;
  readonly projects: Records<Project>;
  /** These settings again after any change, for what depends on several parts of them. */
  readonly live = new Computed<Settings>(() => this);

  constructor(doc: Y.Doc) {
    this.preferences = new Fields(doc.getMap('preferences'), DEFAULT_PREFERENCES);
    doc.on('update', () => this.live.invalidate());
    this.profiles = new Profiles(doc.getMap('profiles'));
    this.plugins = new Records(doc.getMap<Plugin>('plugins'), (a, b) => a.name.localeCompare(b.name));
    this.automations = new Records(doc.getMap<Automation>('automations'), (a, b) =>
      nameOf(a).localeCompare(nameOf(b)),
    );
    this.projects = new Records(doc.getMap<Project>('projects'), (a, b) => a.name.localeCompare(b.name));
    this.connections = new Records(doc.getMap<Connection>('connections'), (a, b) =>
      a.name.localeCompare(b.name),
    );
  }
}
