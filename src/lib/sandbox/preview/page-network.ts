import { messageOf } from '$lib/base/errors';
import { WORKSPACE_ROOT } from '$lib/domain/links';
import { NetworkLink } from '../frame/network';
import { fitToQuery, webAddress, type FrameNetwork } from '../frame/policy';

/** What these directives block stays blocked whatever the user allows. */
const ALWAYS_CLOSED = /^(frame-src|child-src|object-src|worker-src|form-action)/;

export interface NetworkListener {
  /** The page wants something that its network does not cover. */
  onblocked(address: URL): void;
  /**
   * In a sealed frame, the page reports a request to an allowed host. A false report gains it nothing, since it could
   * have made the request.
   */
  onloaded(address: URL): void;
  /** An allowed address leads to a host that is not allowed. Browsers do not tell which. */
  onredirect(from: URL): void;
}

/** Tells what a page's reports of its requests mean, and downloads the exact addresses that it may load. */
export class PageNetwork {
  allowed: FrameNetwork;
  readonly #link = new NetworkLink();

  constructor(
    network: FrameNetwork,
    private readonly listener: NetworkListener,
  ) {
    this.allowed = fitToQuery(network);
  }

  /** Exact addresses need a sealed frame. */
  dropAddresses(): void {
    this.allowed = { ...this.allowed, addresses: [] };
  }

  /** Reports an address that the page may not load. `directive` is set if the content policy has blocked it. */
  noteRequest(address: string, directive?: string): void {
    const url = webAddress(address);
    if (!url || url.href.startsWith(WORKSPACE_ROOT) || ALWAYS_CLOSED.test(directive ?? '')) return;
    const isExact = directive !== 'connect-src' && this.allowed.addresses.includes(url.href);
    if (!isExact && !this.allowed.hosts.includes(url.host)) this.listener.onblocked(url);
    else if (directive) this.listener.onredirect(url);
  }

  noteAttempt(address: string, directive: string): void {
    const url = webAddress(address);
    if (!url?.protocol.startsWith('http') || ALWAYS_CLOSED.test(directive)) return;
    if (this.allowed.hosts.includes(url.host)) this.listener.onloaded(url);
    // An address that differs from an exact one only in its query passes the policy. The allowlist then stops it, and reports nothing.
    else this.noteRequest(address);
  }

  /** Undefined unless it is one of the exact addresses. */
  download(url: string): Promise<object> | undefined {
    const { hosts, addresses } = this.allowed;
    if (!addresses.includes(url)) return undefined;
    const reachable = [...hosts, ...addresses.map((address) => new URL(address).host)];
    return this.#link
      .request({ url, method: 'GET', headers: [], body: null }, reachable)
      .catch((error: unknown) => ({ failure: messageOf(error) }));
  }

  close(): void {
    this.#link.close();
  }
}
