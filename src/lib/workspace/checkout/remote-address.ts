/** Reads the addresses of repositories as people paste them. */
import type { Remote } from '$lib/domain/checkout';
import { GITHUB_API } from '$lib/git-hosts/host';

export { GITHUB_API };
export const GITEA_API_PATH = '/api/v1';
/** As owner/name. Neither part may lead up a folder in an address. */
export const REPOSITORY_NAME = /^\w[\w.-]*\/(?!\.+$)[\w.-]+$/;

const GITHUB_SITE = 'https://github.com';

/** The pages whose address names a branch, a tag or a commit, on GitHub and on Gitea. */
const PAGE_OF_REF = {
  github: /^(?:tree|blob|commits?|releases\/tag)\/(.+)/,
  gitea: /^(?:(?:src|commits)\/(?:branch|tag|commit)|commit|releases\/tag)\/(.+)/,
};

type Host = Pick<Remote, 'host' | 'address'>;

export interface FoundRemote {
  remote: Remote;
  /** What the address names, if anything. The address of a folder or a file has its path after the ref, as in main/src. */
  ref?: string;
}

/** A host's front page. A GitHub address that is not GitHub Enterprise's stands in for github.com, as a proxy does. */
export function siteOf({ host, address }: Host): string {
  if (host === 'gitea') return address.replace(/\/api\/v1$/, '');
  const enterprise = /^(.+)\/api\/v3$|^(https:\/\/)api\.([\w-]+\.ghe\.com)$/.exec(address);
  if (enterprise) return enterprise.slice(1).join('');
  return address === GITHUB_API ? GITHUB_SITE : address;
}

/** `usual` is the host of a bare owner/name. It throws for an address on none of `hosts`, unless it is on github.com. */
export function parseRemote(text: string, hosts: Host[], usual: Host): FoundRemote {
  const given = text.trim();
  const bare = given.replace(/(\.git)?\/?$/, '');
  if (REPOSITORY_NAME.test(bare) && !/^(www\.)?github\.com\//i.test(bare)) return found(usual, bare);

  const url = urlOf(given);
  // The text is not quoted, since a pasted address may hold a password.
  const unreadable = new Error('That is not a repository. Give it as owner/name, or paste its address.');
  if (!url) throw unreadable;
  const place = placeOf(url, hosts);
  if (!place)
    throw new Error(
      `${url.host} is not a saved host. If it runs Gitea or GitHub Enterprise, add it in Settings first.`,
    );
  const [owner, name = '', ...rest] = place.path.split('/').filter(Boolean);
  const repository = `${owner}/${name.replace(/\.git$/, '')}`;
  if (!REPOSITORY_NAME.test(repository)) throw unreadable;
  const ref = PAGE_OF_REF[place.host.host].exec(rest.join('/'))?.[1];
  return found(place.host, repository, ref && decoded(ref));
}

function found({ host, address }: Host, repository: string, ref?: string): FoundRemote {
  return { remote: { host, address, repository }, ref };
}

/** It also takes SSH's short form, and an address without a scheme. */
function urlOf(text: string): URL | undefined {
  const full = text
    .replace(/^([\w.-]+@[\w.-]+):\/?/, 'ssh://$1/')
    .replace(/^(?=[\w-]+(\.[\w.-]+(:\d+)?|:\d+)\/)/, 'https://')
    .replace(/^(https?:\/\/)www\.(?=github\.com\/)/i, '$1');
  return /^(https?|ssh|git):\/\/\S+$/i.test(full) && URL.canParse(full) ? new URL(full) : undefined;
}

/** The host that an address is on, and the path below that host's front page. */
function placeOf(url: URL, hosts: Host[]): { host: Host; path: string } | undefined {
  const sites = hosts.map((host) => ({ host, site: new URL(siteOf(host)) }));
  const proxy = hosts.find((host) => host.host === 'github' && siteOf(host) === host.address);
  sites.push({ host: proxy ?? { host: 'github', address: GITHUB_API }, site: new URL(GITHUB_SITE) });
  // SSH has a port of its own, and no folder before the owner.
  if (!url.protocol.startsWith('http')) {
    const host = sites.find(({ site }) => site.hostname === url.hostname.toLowerCase())?.host;
    return host && { host, path: url.pathname };
  }
  const [match] = sites
    .map(({ host, site }) => ({ host, site, folder: site.pathname.replace(/\/?$/, '/') }))
    .filter(({ site, folder }) => site.host === url.host && url.pathname.startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length);
  return match && { host: match.host, path: url.pathname.slice(match.folder.length) };
}

function decoded(ref: string): string {
  try {
    return decodeURIComponent(ref);
  } catch {
    return ref;
  }
}
