import type { HttpRequest, HttpResponse } from '../http';
import type { NetworkWorker } from '../worker/protocol';
import { isPolicyHost } from './policy';
import { spawnWorker, type IsolatedWorker } from './spawn';

/** Where a request may go, redirects included. */
export type Hosts = 'any' | string[];

interface Sender {
  worker: IsolatedWorker<NetworkWorker>;
  /** The number of its requests in flight. */
  pending: number;
}

/**
 * Sends a run's HTTP requests, after the page has checked their hosts. A script's own frame has no network.
 *
 * Requests are sent from a second opaque origin, so no server takes them for the app's. A browser does not reveal where
 * a redirect leads, so that frame's content policy blocks redirects to hosts that are not allowed.
 */
export class NetworkLink {
  /** A policy cannot be widened, so each list of hosts has its own frame. */
  readonly #senders = new Map<string, Sender>();

  async request(request: HttpRequest, hosts: Hosts): Promise<HttpResponse> {
    const { host } = new URL(request.url);
    if (hosts !== 'any' && !hosts.includes(host))
      throw new Error(`The request to ${host} was blocked. That host is not allowed.`);
    const listed = hosts !== 'any' && isPolicyHost(host);
    const sender = this.#senderFor(listed ? hosts.filter(isPolicyHost).sort() : 'any');
    sender.pending++;
    try {
      return await sender.worker.call((api) =>
        api.request(request, listed || hosts === 'any' ? 'follow' : 'manual'),
      );
    } finally {
      sender.pending--;
    }
  }

  close(): void {
    for (const { worker } of this.#senders.values()) worker.remove();
  }

  #senderFor(hosts: Hosts): Sender {
    const key = JSON.stringify(hosts);
    for (const [other, { worker, pending }] of this.#senders) {
      if (other === key || pending > 0) continue;
      worker.remove();
      this.#senders.delete(other);
    }
    const sender = this.#senders.get(key) ?? {
      worker: spawnWorker<NetworkWorker>('network-worker', hosts === 'any' || hosts),
      pending: 0,
    };
    this.#senders.set(key, sender);
    return sender;
  }
}
