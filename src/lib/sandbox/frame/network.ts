import type { HttpRequest, HttpResponse, NetworkWorker } from '../worker/protocol';
import { isPolicyHost } from './policy';
import { spawnWorker, type IsolatedWorker } from './spawn';

/** Where a request may go, redirects included. */
export type Hosts = 'any' | string[];

interface Sender {
  worker: IsolatedWorker<NetworkWorker>;
  /** Its requests under way. */
  pending: number;
}

/**
 * A run's way out. The frame of a script has no network at all, so each request passes the page's gate.
 * It is then made from a second opaque origin, with none of the app's standing at any server.
 * A browser does not tell where a redirect leads, so that frame's policy stops any to a host that is not allowed.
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
