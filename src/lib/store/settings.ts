import type * as Y from 'yjs';
import type { Connection } from '$lib/domain/models';
import { DEFAULT_PREFERENCES, type Preferences } from '$lib/domain/preferences';
import { Fields, Records } from './views';

/** The settings document. It holds no secret: keys are in the device table. */
export class Settings {
  readonly preferences: Fields<Preferences>;
  readonly connections: Records<Connection>;

  constructor(doc: Y.Doc) {
    this.preferences = new Fields(doc.getMap('preferences'), DEFAULT_PREFERENCES);
    this.connections = new Records(doc.getMap<Connection>('connections'), (a, b) =>
      a.name.localeCompare(b.name),
    );
  }
}
