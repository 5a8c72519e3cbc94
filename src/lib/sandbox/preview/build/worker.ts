import { expose, wrap } from 'comlink';
import { bundle } from './bundle';
import type { BuildHost, Bundle, BundleOptions } from './host';

const api = {
  /** `port` leads to a `BuildHost`. */
  bundle: (path: string, text: string, options: BundleOptions, port: MessagePort): Promise<Bundle> =>
    bundle(path, text, options, wrap<BuildHost>(port)).finally(() => port.close()),
};

export type BundleWorker = typeof api;

expose(api);
