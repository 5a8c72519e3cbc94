import type { Remote } from '$lib/domain/checkout';
import { connect } from '$lib/git-hosts/connect/connect';
import type { GitHost, HostOptions, ResolvedRef } from '$lib/git-hosts/host';
import { HostError } from '$lib/git-hosts/http';
import type { Store } from '$lib/store/store';
import {
  checkedToken,
  hostFor,
  saveGiteaServer,
  saveGitHubAccess,
  type SavedHost,
} from '$lib/workspace/checkout/host-access';
import type { FetchedCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchFrom } from '$lib/workspace/checkout/open/fetch-checkout';
import type { ReadOptions } from '$lib/workspace/checkout/open/read-entries';
import { parseRemote, type FoundRemote } from '$lib/workspace/checkout/remote-address';

/** What the user has typed beside the repository's address. Each may be empty. */
interface Typed {
  ref: string;
  token: string;
}

/** Reads a repository that the user has named. A token that was typed is saved for its host once it has worked. */
export async function readRemote(
  store: Store,
  { remote, ref: inAddress }: FoundRemote,
  typed: Typed,
  options: HostOptions & ReadOptions,
): Promise<FetchedCheckout> {
  const token = checkedToken(typed.token);
  const host = token ? connect({ ...remote, token }, options) : await hostFor(store, remote, options);
  const name = typed.ref.trim() || undefined;
  const resolved = await (inAddress && !name ? resolveStart(host, inAddress) : host.resolve(name));
  const fetched = await fetchFrom(store, host, remote, resolved, options);
  if (token) await saveToken(store, remote, token);
  return fetched;
}

/** The address of a folder or a file does not show where the ref ends and the path begins, as in fix/login/src. */
async function resolveStart(host: GitHost, refAndPath: string): Promise<ResolvedRef> {
  const steps = refAndPath.split('/');
  for (let count = 1; ; count++) {
    try {
      return await host.resolve(steps.slice(0, count).join('/'));
    } catch (error) {
      if (count === steps.length || !(error instanceof HostError && error.status === 404)) throw error;
    }
  }
}

function saveToken(store: Store, { host, address }: Remote, token: string): Promise<unknown> {
  return (host === 'github' ? saveGitHubAccess : saveGiteaServer)(store, { address, token });
}

/** Hosts answer that a private repository does not exist. */
export function tokenMayHelp(error: unknown): boolean {
  return error instanceof HostError && [401, 403, 404, 429].includes(error.status);
}

interface HostOfText {
  /** The saved host that the repository is on. */
  host?: SavedHost;
  /** The text names no host, so the chosen one counts. */
  isBare?: boolean;
  /** The origin of a repository's address that is on no saved host. */
  unsaved?: string;
}

/** Where the repository that the user is typing would be read from. `chosen` is the address of one of the hosts. */
export function hostOfText(text: string, hosts: SavedHost[], chosen: string): HostOfText {
  const usual = hosts.find(({ address }) => address === chosen);
  if (!usual) return {};
  const given = text.trim();
  if (/^[\w-]*(\/[\w.-]*\/?)?$/.test(given)) return { host: usual, isBare: true };
  try {
    const { remote } = parseRemote(given, hosts, usual);
    return { host: hosts.find(({ address }) => address === remote.address) };
  } catch {
    const isAddress = /^https?:\/\/[^/]+\/[^/]+\/[^/]/i.test(given) && URL.canParse(given);
    const origin = isAddress ? new URL(given).origin : undefined;
    const isKnown =
      /github\.com$/.test(origin ?? '') || hosts.some(({ address }) => new URL(address).origin === origin);
    return { unsaved: isKnown ? undefined : origin };
  }
}
