import { isPolicyHost, webAddress } from '$lib/sandbox/frame/policy';
import type { NetworkListener } from '$lib/sandbox/preview/page-network';
import { MAX_ADDRESS_LENGTH, MAX_ADDRESSES } from './access';

/** The most hosts in one question, so that the user can read it. The rest are asked about afterwards. */
const MAX_HOSTS = 12;

export interface RequestListener {
  /** All the addresses that the page wants and may not load, by host. */
  onwanted(wanted: Map<string, string[]>): void;
  /** It wants a host that cannot be allowed. */
  onrefused(host: string): void;
  onloaded(address: URL): void;
  onredirect(from: URL): void;
}

/** Passes on what one load of a page reports of its requests, without repeats and within limits. */
export function collectRequests(listener: RequestListener): NetworkListener {
  const refused = new Set<string>();
  const loaded = new Map<string, Set<string>>();
  let wanted = new Map<string, string[]>();

  function want({ host, href }: URL): void {
    const addresses = wanted.get(host) ?? [];
    if (!wanted.has(host) && wanted.size >= MAX_HOSTS) return;
    if (addresses.includes(href) || addresses.length >= MAX_ADDRESSES) return;
    wanted = new Map(wanted).set(host, href.length <= MAX_ADDRESS_LENGTH ? [...addresses, href] : addresses);
    listener.onwanted(wanted);
  }

  return {
    onredirect: listener.onredirect,
    onloaded(address) {
      const reported = loaded.get(address.host) ?? new Set();
      if (reported.has(address.href) || reported.size >= MAX_ADDRESSES) return;
      loaded.set(address.host, reported.add(address.href));
      listener.onloaded(address);
    },
    onblocked(address) {
      if (canBeAllowed(address.host)) return want(address);
      if (refused.has(address.host) || refused.size >= MAX_HOSTS) return;
      refused.add(address.host);
      listener.onrefused(address.host.slice(0, 200));
    },
  };
}

/** The host that the user typed in as the target of a redirect, with the addresses to allow. */
export function redirectTarget(text: string): [host: string, addresses: string[]] {
  const host = webAddress(text.includes('//') ? text : `//${text.trim()}`)?.host ?? '';
  if (!canBeAllowed(host)) throw new Error('Enter a host, such as cdn.example.com.');
  // A policy ignores the path after a redirect, so these keep it working once only exact addresses load.
  return [host, [`https://${host}/`, `http://${host}/`]];
}

function canBeAllowed(host: string): boolean {
  return isPolicyHost(host) && host !== location.host;
}
