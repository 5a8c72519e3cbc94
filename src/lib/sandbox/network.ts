import type { HttpRequest, HttpResponse, NetworkWorker } from './protocol';
import { spawnWorker, type IsolatedWorker } from './spawn';

/**
 * A run's way out. The frame of a script has no network at all, so each request passes the page's gate.
 * It is then made from a second opaque origin, with none of the app's standing at any server.
 */
export class NetworkLink {
  #worker: IsolatedWorker<NetworkWorker> | undefined;

  request(request: HttpRequest): Promise<HttpResponse> {
    this.#worker ??= spawnWorker('network-worker', true);
    return this.#worker.call((api) => api.request(request));
  }

  close(): void {
    this.#worker?.remove();
  }
}
