import type { App } from '$lib/app';
import { messageOf } from '$lib/base/errors';
import type { Connection, ModelInfo } from '$lib/domain/models';
import { storedSizes } from '$lib/models/device/cache';
import {
  addModelFile,
  describeModel,
  downloadModel,
  removeModel,
  type InstallOptions,
} from '$lib/models/device/install';
import type { OfferedModel } from '$lib/models/device/offered';
import { presetOf } from '$lib/models/presets';
import { startWith } from './connect-form.svelte';

const DEVICE: Connection = {
  id: 'device',
  name: presetOf('device').name,
  preset: 'device',
  baseUrl: '',
  models: [],
};

/** The models that are stored in this browser, and the one being added. */
export class DeviceModels {
  /** Bytes on disk, by model. */
  sizes = $state.raw<Record<string, number>>({});
  job = $state<{ name: string; fraction: number }>();
  error = $state('');
  readonly #app: App;
  #attempt = new AbortController();

  constructor(app: App) {
    this.#app = app;
    void this.#count();
  }

  download(offer: OfferedModel): Promise<void> {
    return this.#add(offer.name, (job) => downloadModel(offer, job));
  }

  addFile(file: File): Promise<void> {
    return this.#add(file.name, (job) => addModelFile(file, job));
  }

  cancel(): void {
    this.#attempt.abort();
    this.job = undefined;
  }

  use(id: string): Promise<void> {
    const listed = this.#app.settings.connections.get(DEVICE.id)?.models.some((model) => model.id === id);
    // A tab that closed while the model was starting left it stored, but not listed.
    return listed ? startWith(this.#app, DEVICE.id, id) : this.#add(id, () => describeModel(id));
  }

  async remove(id: string): Promise<void> {
    const { connections, settings } = this.#app;
    await removeModel(id);
    connections.removeModel({ connection: DEVICE.id, model: id });
    if (!settings.connections.get(DEVICE.id)?.models.length) await connections.remove(DEVICE.id);
    await this.#count();
  }

  async #add(name: string, install: (job: InstallOptions) => Promise<ModelInfo>): Promise<void> {
    const { connections, settings } = this.#app;
    const { signal } = (this.#attempt = new AbortController());
    const job = $state({ name, fraction: 0 });
    this.job = job;
    this.error = '';
    try {
      const info = await install({ signal, onProgress: (fraction) => (job.fraction = fraction) });
      await connections.save(settings.connections.get(DEVICE.id) ?? DEVICE);
      connections.learn({ connection: DEVICE.id, model: info.id }, info);
      await startWith(this.#app, DEVICE.id, info.id);
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    }
    if (!signal.aborted) this.job = undefined;
  }

  async #count(): Promise<void> {
    this.sizes = await storedSizes();
  }
}
