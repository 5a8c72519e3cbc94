import {
  withManualModels,
  type Connection,
  type ModelInfo,
  type ModelOptions,
  type ModelRef,
} from '$lib/domain/models';
import { MODEL_CHOICES } from '$lib/domain/preferences';
import { listModels, loadModel, openModel } from '$lib/models/client';
import type { Model } from '$lib/models/model';
import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';

interface StoredKey {
  origin: string;
  key: string;
}

/** How far a local model has got: its server has been asked to load it, or it has answered. */
type ModelState = 'prepared' | 'loaded';

const LOOKUP_MS = 20_000;

const slotOf = (id: string): string => `key/${id}`;
const markOf = (ref: ModelRef, state?: ModelState): string => JSON.stringify([ref, state]);
const originOf = ({ baseUrl }: Connection): string => baseUrl && new URL(baseUrl).origin;

/** The user's model servers. A key stays on this device, and goes only to the origin it was entered for. */
export class Connections {
  readonly #store: Store;
  readonly #settings: Settings;
  /** Emptied by a new list of models, which lacks the window of any that is not loaded. */
  readonly #measured = new Set<string>();
  readonly #defaults = new Map<string, ModelOptions>();

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
    if (settings.connections.value.some(({ id }) => this.isKeyTabOnly(id))) this.#answerForTabKeys();
  }

  /** Other tabs are told of this tab's keys, so that an export made there leaves them out too. */
  #answerForTabKeys(): void {
    void import('$lib/store/device/tab-keys').then(({ answerForTabKeys }) => answerForTabKeys(this.#store));
  }

  /** Without a key, any that the connection has stays. One that is `tabOnly` is forgotten when the tab closes. */
  async save(connection: Connection, given?: string, tabOnly = false): Promise<void> {
    const key = given || (tabOnly && (await this.keyOf(connection)));
    if (key) {
      const slot = slotOf(connection.id);
      const stored: StoredKey = { origin: originOf(connection), key };
      if (tabOnly) {
        sessionStorage.setItem(slot, JSON.stringify(stored));
        this.#answerForTabKeys();
        await this.#store.slot(slot).delete();
      } else {
        await this.#store.slot(slot).set(stored);
        globalThis.sessionStorage?.removeItem(slot);
      }
    }
    this.#measured.clear();
    this.#settings.connections.put(connection);
  }

  /**
   * The connection that an address and a key belong to, if there is one. Another key for the same address
   * belongs to none, so that it never replaces the first.
   */
  async find(preset: string, baseUrl: string, key: string): Promise<Connection | undefined> {
    const known = this.#settings.connections.value.filter(
      (each) => each.preset === preset && each.baseUrl === baseUrl,
    );
    const keys = await Promise.all(known.map((each) => this.keyOf(each)));
    if (!key) return known[keys.findIndex(Boolean)] ?? known[0];
    return known[keys.indexOf(key)] ?? known[keys.indexOf(undefined)];
  }

  async keyOf(connection: Connection): Promise<string | undefined> {
    const slot = slotOf(connection.id);
    const forTab = globalThis.sessionStorage?.getItem(slot);
    const stored = forTab ? (JSON.parse(forTab) as StoredKey) : await this.#store.slot<StoredKey>(slot).get();
    return stored?.origin === originOf(connection) ? stored.key : undefined;
  }

  isKeyTabOnly(id: string): boolean {
    return Boolean(globalThis.sessionStorage?.getItem(slotOf(id)));
  }

  async removeKey(id: string): Promise<void> {
    globalThis.sessionStorage?.removeItem(slotOf(id));
    await this.#store.slot(slotOf(id)).delete();
  }

  async remove(id: string): Promise<void> {
    await this.removeKey(id);
    this.#settings.connections.delete(id);
    this.#forgetChoices((ref) => ref.connection === id);
  }

  removeModel({ connection, model }: ModelRef): void {
    this.#change(connection, ({ models }) => ({ models: models.filter(({ id }) => id !== model) }));
    this.#forgetChoices((ref) => ref.connection === connection && ref.model === model);
  }

  /** Undefined when the connection is gone. */
  infoOf(ref: ModelRef): ModelInfo | undefined {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection) return undefined;
    const info = connection.models.find(({ id }) => id === ref.model) ?? { id: ref.model };
    const contextWindow = connection.windows?.[ref.model];
    return contextWindow ? { ...info, contextWindow } : info;
  }

  /** Records something learned about a model, such as that it takes no tools. It holds until the next refresh. */
  learn({ connection, model }: ModelRef, facts: Partial<ModelInfo>): void {
    this.#change(connection, ({ models }) => {
      const all = models.some(({ id }) => id === model) ? models : [...models, { id: model }];
      return { models: all.map((info) => (info.id === model ? { ...info, ...facts } : info)) };
    });
  }

  /** The user's own figure for a model's context window. Undefined goes back to the server's. */
  setWindow({ connection, model }: ModelRef, tokens: number | undefined): void {
    this.#change(connection, ({ windows }) => ({ windows: { ...windows, [model]: tokens } }));
  }

  /** Asks the server for its models again. */
  async refresh(connection: Connection): Promise<void> {
    const models = await this.#list(connection);
    this.#measured.clear();
    this.#change(connection.id, (present) => ({ models: withManualModels(models, present.models) }));
  }

  async open(ref: ModelRef): Promise<Model> {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection) throw new Error('This model’s connection was removed. Choose another model.');
    const model = await openModel(connection, await this.keyOf(connection), ref.model);
    const measure = (): void => void this.measure(ref, 'loaded');
    const defaults = this.#defaults.get(markOf(ref));
    return {
      async *stream(request, signal) {
        const temperature = request.options?.temperature ?? defaults?.temperature;
        const options = { ...defaults, ...request.options, temperature };
        for await (const event of model.stream({ ...request, options }, signal)) {
          if (event.type === 'finish') measure();
          yield event;
        }
      },
    };
  }

  /**
   * Learns a local model's window before this tab's first request to it, since Ollama drops what does not fit without a word.
   * A failure is left for that request to explain.
   */
  async prepare(ref: ModelRef, signal: AbortSignal): Promise<void> {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection || !this.#needsMeasuring(ref, 'prepared')) return;
    const key = await this.keyOf(connection);
    const defaults = await loadModel(connection, key, ref.model, signal).catch(() => undefined);
    signal.throwIfAborted();
    if (!defaults) return;
    this.#defaults.set(markOf(ref), defaults);
    await this.measure(ref, 'prepared');
  }

  /**
   * Asks a local server about a model again, once in each state. It knows the window only when it has loaded the model,
   * and may since have been restarted with another, or pass the model's requests on to another host.
   */
  async measure(ref: ModelRef, state?: ModelState): Promise<void> {
    const connection = this.#settings.connections.get(ref.connection);
    if (!connection || !this.#needsMeasuring(ref, state)) return;
    const models = await this.#list(connection).catch(() => []);
    this.#measured.add(markOf(ref, state));
    const { contextWindow, remoteHost } = models.find(({ id }) => id === ref.model) ?? {};
    if (contextWindow) this.learn(ref, { contextWindow });
    if (remoteHost) this.learn(ref, { remoteHost, local: undefined });
  }

  #needsMeasuring(ref: ModelRef, state?: ModelState): boolean {
    return Boolean(this.infoOf(ref)?.local) && !this.#measured.has(markOf(ref, state));
  }

  async #list(connection: Connection): Promise<ModelInfo[]> {
    return listModels(connection, await this.keyOf(connection), AbortSignal.timeout(LOOKUP_MS));
  }

  #change(id: string, changes: (connection: Connection) => Partial<Connection>): void {
    const connection = this.#settings.connections.get(id);
    if (connection) this.#settings.connections.put({ ...connection, ...changes(connection) });
  }

  #forgetChoices(isGone: (ref: ModelRef) => boolean): void {
    const { preferences } = this.#settings;
    for (const choice of MODEL_CHOICES) {
      const ref = preferences.value[choice];
      if (ref && isGone(ref)) preferences.update({ [choice]: undefined });
    }
  }
}
