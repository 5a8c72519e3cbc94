/** The Git hosts that this device may call, and their tokens. A token is stored with the address that it was entered for. */
import type { HostKind, Remote } from '$lib/domain/checkout';
import { connect } from '$lib/git-hosts/connect/connect';
import type { GitHost, HostOptions } from '$lib/git-hosts/host';
import type { Store } from '$lib/store/store';
import {
  GITEA_API_PATH,
  GITHUB_API,
  parseRemote,
  REPOSITORY_NAME,
  siteOf,
  type FoundRemote,
} from './remote-address';

const GITHUB_SLOT = 'github';
const GITEA_SLOT = 'gitea';

export interface Server {
  /** The root of the API, without a final slash. */
  address: string;
  token?: string;
}

export interface SavedHost extends Server {
  host: HostKind;
}

export async function readGitHubAccess(store: Store): Promise<Server> {
  return (await store.slot<Server>(GITHUB_SLOT).get()) ?? { address: GITHUB_API };
}

/** Throws for an address or a token that cannot work. */
export async function saveGitHubAccess(store: Store, { address, token }: Server): Promise<void> {
  await store.slot<Server>(GITHUB_SLOT).set({
    address: checkedAddress(address.trim() || GITHUB_API, `the API’s full address, such as ${GITHUB_API}`),
    token: checkedToken(token),
  });
}

export async function readGiteaServers(store: Store): Promise<Server[]> {
  return (await store.slot<Server[]>(GITEA_SLOT).get()) ?? [];
}

/**
 * Adds a server by the address of its front page or its API. One that is saved already gets the new token, if there is
 * one. It throws for an address or a token that cannot work.
 */
export async function saveGiteaServer(store: Store, given: Server): Promise<Server> {
  const site = checkedAddress(given.address, 'the server’s full address, such as https://git.example.com');
  const address = site.endsWith(GITEA_API_PATH) ? site : site + GITEA_API_PATH;
  const server = { address, token: checkedToken(given.token) };
  await store.slot<Server[]>(GITEA_SLOT).update((saved = []) => {
    const at = saved.findIndex((each) => each.address === address);
    server.token ??= saved[at]?.token;
    return at < 0 ? [...saved, server] : saved.with(at, server);
  });
  return server;
}

export async function removeGiteaServer(store: Store, address: string): Promise<void> {
  await store
    .slot<Server[]>(GITEA_SLOT)
    .update((saved = []) => saved.filter((each) => each.address !== address));
}

/** GitHub comes first, and is always there. */
export async function savedHosts(store: Store): Promise<[SavedHost, ...SavedHost[]]> {
  const [github, servers] = await Promise.all([readGitHubAccess(store), readGiteaServers(store)]);
  return [
    { ...github, host: 'github' },
    ...servers.map((server): SavedHost => ({ ...server, host: 'gitea' })),
  ];
}

/**
 * Reads owner/name, or the address of a repository or of one of its pages. It calls no host. A bare owner/name is on the
 * saved host whose address is `chosen`, or else on GitHub.
 */
export async function findRemote(store: Store, text: string, chosen?: string): Promise<FoundRemote> {
  const hosts = await savedHosts(store);
  return parseRemote(text, hosts, hosts.find(({ address }) => address === chosen) ?? hosts[0]);
}

/** A remote may come from someone else's backup, so this refuses any address but GitHub's own and the saved ones. */
export async function hostFor(store: Store, remote: Remote, options?: HostOptions): Promise<GitHost> {
  const { host, address, repository } = remote;
  const saved = await savedHostOf(store, remote);
  if (!saved && !(host === 'github' && address === GITHUB_API))
    throw new Error(
      `${repository} is on ${siteOf(remote)}, which is not saved on this device. Add it in Settings, under ${host === 'gitea' ? 'Gitea' : 'GitHub'}.`,
    );
  if (!REPOSITORY_NAME.test(repository)) throw new Error(`“${repository}” is not the name of a repository.`);
  return connect({ host, address, repository, token: saved?.token }, options);
}

export async function hasToken(store: Store, remote: Remote): Promise<boolean> {
  return (await savedHostOf(store, remote))?.token !== undefined;
}

async function savedHostOf(store: Store, remote: Remote): Promise<SavedHost | undefined> {
  return (await savedHosts(store)).find(
    ({ host, address }) => host === remote.host && address === remote.address,
  );
}

function checkedAddress(text: string, wanted: string): string {
  const address = text.trim();
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) throw new Error(`Give ${wanted}.`);
  const { origin, pathname, username, password, search, hash } = new URL(address);
  if (username || password || search || hash)
    throw new Error('Give the address without a user name, a password or anything after a ? or #.');
  return origin + pathname.replace(/\/+$/, '');
}

export function checkedToken(text: string | undefined): string | undefined {
  const token = text?.trim() || undefined;
  if (token && !/^[!-~]+$/.test(token))
    throw new Error('A token has no spaces or special characters. Copy it again.');
  return token;
}
