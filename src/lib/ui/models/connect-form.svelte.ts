import { SvelteMap } from 'svelte/reactivity';
import { goto } from '$app/navigation';
import type { App } from '$lib/app';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { withManualModels, type Connection, type ModelInfo } from '$lib/domain/models';
import { baseUrlOf, cleanKey } from '$lib/models/address';
import { listModels } from '$lib/models/client';
import { beginSignIn, finishSignIn } from '$lib/models/client/sign-in';
import { ModelError } from '$lib/models/model';
import { presetOf, PRESETS, type Preset } from '$lib/models/presets';
import { asAction } from '../kit/actions';
import { toast } from '../kit/toast';
import { rememberSignIn, takeSignIn } from './pending-sign-in';

type Step = 'list' | 'connect' | 'sign-in';

/** What the user typed for each preset without connecting, kept until a reload. A key is kept with its address. */
const entered = new SvelteMap<Preset, Pick<ConnectForm, 'address' | 'key' | 'tabOnly' | 'model'>>();
let lastPreset: Preset | undefined;

const hostOf = (address: string): string => new URL(address).host;
const originOf = (address: string): string | undefined =>
  URL.canParse(address) ? new URL(address).origin : undefined;

/** The connection form. Nothing is contacted until the user presses one of its buttons. */
export class ConnectForm {
  preset = $state.raw(presetOf('custom'));
  address = $state('');
  key = $state('');
  tabOnly = $state(false);
  model = $state('');
  listed = $state.raw<ModelInfo[]>();
  busy = $state<Step>();
  error = $state('');
  /** True if a hosted provider's key would be sent to another origin, which a crafted link could arrange. */
  readonly elsewhere = $derived(
    Boolean(this.preset.keyPage) && originOf(this.address) !== originOf(this.preset.baseUrl),
  );
  /** What the preset or the link filled in. */
  #offered: string[] = $state.raw([]);
  readonly #app: App;
  #attempt = new AbortController();

  constructor(app: App, query: URLSearchParams) {
    this.#app = app;
    const address = query.get('baseUrl');
    const hosted = PRESETS.find(
      ({ keyPage, baseUrl }) => keyPage && originOf(baseUrl) === originOf(address ?? ''),
    );
    const named = query.get('preset') ?? (address ? 'custom' : undefined);
    this.#show(hosted ?? (named ? presetOf(named) : (lastPreset ?? presetOf('openai'))));
    if (!address && !query.has('model')) this.#bringBack();
    else {
      if (address && !hosted) this.address = address;
      this.model = query.get('model') ?? '';
      this.#offered = this.#fields;
    }
  }

  get changed(): boolean {
    return this.#fields.join() !== this.#offered.join();
  }

  choose(preset: Preset): void {
    this.leave();
    this.#show(preset);
    this.#bringBack();
  }

  /** Keeps what was entered for the user's return. */
  leave(): void {
    this.cancel();
    const { preset, address, key, tabOnly, model, changed } = this;
    if (changed) entered.set(preset, { address, key, tabOnly, model });
    lastPreset = changed ? preset : undefined;
  }

  cancel(): void {
    this.#attempt.abort();
    this.busy = undefined;
  }

  list(): Promise<void> {
    return this.#try('list', async (signal) => {
      this.listed = (await this.#reach(signal)).models;
    });
  }

  connect(): Promise<void> {
    return this.#try('connect', (signal) => this.#save(signal));
  }

  signIn(): Promise<void> {
    return this.#try('sign-in', async () => {
      const baseUrl = baseUrlOf(this.address);
      const { url, verifier } = await beginSignIn(baseUrl, location.origin + location.pathname);
      rememberSignIn({ baseUrl, verifier, tabOnly: this.tabOnly });
      location.assign(url);
    });
  }

  /** Does nothing unless this tab began a sign-in. */
  async finishSignIn(code: string): Promise<void> {
    const pending = takeSignIn();
    if (!pending) return;
    this.#show(presetOf('openrouter'));
    this.address = pending.baseUrl;
    this.tabOnly = pending.tabOnly;
    await this.#try('sign-in', async (signal) => {
      this.key = await finishSignIn(pending.baseUrl, code, pending.verifier, signal);
      await this.#save(signal);
    });
  }

  get #fields(): string[] {
    return [this.address, this.key, this.model];
  }

  #show(preset: Preset): void {
    this.preset = preset;
    this.address = preset.baseUrl;
    this.key = this.model = this.error = '';
    this.listed = undefined;
    this.#offered = this.#fields;
  }

  #bringBack(): void {
    Object.assign(this, entered.get(this.preset));
    entered.delete(this.preset);
  }

  #freeName(wanted: string): string {
    const taken = this.#app.settings.connections.value.map(({ name }) => name);
    let name = wanted;
    for (let count = 2; taken.includes(name); count++) name = `${wanted} ${count}`;
    return name;
  }

  async #try(step: Step, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.cancel();
    const { signal } = (this.#attempt = new AbortController());
    this.busy = step;
    this.error = '';
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    }
    if (!signal.aborted) this.busy = undefined;
  }

  /** The connection that the form describes, with the models that its server lists. */
  async #reach(signal: AbortSignal): Promise<Connection> {
    const { preset } = this;
    const baseUrl = baseUrlOf(this.address);
    const known = await this.#app.connections.find(preset.id, baseUrl, cleanKey(this.key));
    const name = this.#freeName(preset.id === 'custom' ? hostOf(baseUrl) : preset.name);
    const connection = known ?? { id: newId(), name, preset: preset.id, baseUrl, models: [] };
    const key = cleanKey(this.key) || (await this.#app.connections.keyOf(connection));
    if (!key && preset.keyPage) throw new Error(`Paste your ${preset.name} API key.`);
    try {
      return { ...connection, models: await listModels(connection, key, signal) };
    } catch (error) {
      if (!(error instanceof ModelError) || error.kind !== 'other') throw error;
      // People leave out the `/v1`, and some servers chat but list no models.
      const versioned = { ...connection, baseUrl: `${baseUrl}/v1` };
      const models = await listModels(versioned, key, signal).catch(() => undefined);
      if (models) {
        this.address = versioned.baseUrl;
        return this.#reach(signal);
      }
      if (this.busy === 'connect' && this.model.trim() && !preset.keyPage)
        return { ...connection, models: [] };
      throw error;
    }
  }

  async #save(signal: AbortSignal): Promise<void> {
    const connection = await this.#reach(signal);
    signal.throwIfAborted();
    const { models, name } = connection;
    const wanted = this.model.trim() || this.preset.model;
    const listed = models.find(({ id }) => id === wanted || id === `${wanted}:latest`);
    const model = listed?.id ?? (this.model.trim() || models[0]?.id);
    if (!model) throw new Error(`${name} has no chat models. Install or load one there, or type its name.`);
    if (!models.some(({ id }) => id === model)) {
      toast(`${name} does not list ${model}. If it gives no answer, choose another model.`);
      models.push({ id: model, typed: true });
    }
    const present = this.#app.settings.connections.get(connection.id);
    // Format 1 did not mark a typed model, which it stored as a name alone.
    const earlier = (present?.models ?? []).map((info) =>
      Object.keys(info).length === 1 ? { ...info, typed: true } : info,
    );
    await asAction(async () => {
      const saved = { ...(present ?? connection), models: withManualModels(models, earlier) };
      await this.#app.connections.save(saved, cleanKey(this.key), this.tabOnly);
      this.#offered = this.#fields;
      await startWith(this.#app, connection.id, model);
    });
  }
}

/** Makes a model the default, and opens a new conversation. */
export async function startWith(app: App, connection: string, model: string): Promise<void> {
  app.settings.preferences.update({ defaultModel: { connection, model } });
  await app.store.flush();
  await goto('#/');
}
