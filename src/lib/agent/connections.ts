import type { Connection, ModelInfo, ModelRef } from '$lib/domain/models';
import type { Model } from '$lib/models/model';
import type { Settings } from '$lib/store/settings';
import type { Store } from '$lib/store/store';

interface StoredKey {
  origin: string;
  key: string;
}

/** The user's model servers. A key stays on this device, and goes only to the origin it was entered for. */
export class Connections {
  readonly #store: Store;
  readonly #settings: Settings;

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
  }

  async save(connection: Connection, key?: string): Promise<void> {
    if (key) {
      const stored: StoredKey = { origin: new URL(connection.baseUrl).origin, key };
      await this.#store.db.device.put(stored, `key/${connection.id}`);
    }
    this.#settings.connections.put(connection);
  }

  async keyOf(connection: Connection): Promise<string | undefined> {
    const stored = (await this.#store.db.device.get(`key/${connection.id}`)) as StoredKey | undefined;
    return stored?.origin === new URL(connection.baseUrl).origin ? stored.key : undefined;
  }

  /** Undefined when the connection is gone. */
  infoOf({ connection, model }: ModelRef): ModelInfo | undefined {
    const models = this.#settings.connections.get(connection)?.models;
    return models && (models.find(({ id }) => id === model) ?? { id: model });
  }

  /** Records something learned about a model, such as that it takes no tools. */
  learn(ref: ModelRef, facts: Partial<ModelInfo>): void {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection) return;
    const others = connection.models.filter(({ id }) => id !== ref.model);
    this.#settings.connections.put({
      ...connection,
      models: [{ id: ref.model, ...this.infoOf(ref), ...facts }, ...others],
    });
  }

  async open(ref: ModelRef): Promise<Model> {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection) throw new Error('This model’s connection was removed. Choose another model.');
    const { openModel } = await import('$lib/models');
    return openModel(connection, await this.keyOf(connection), ref.model);
  }
}
