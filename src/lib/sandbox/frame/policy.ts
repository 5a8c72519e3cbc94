/** What an isolated frame may reach, written as a content policy and as the patterns of a connection allowlist. */

export interface FrameNetwork {
  /** Hosts, each with its port if it has one, that take any request. */
  hosts: string[];
  /**
   * Exact addresses that may be loaded as a script, style, picture or the like. They are closed to `fetch`, which could
   * add a body or headers. A content policy ignores queries, so these need a sealed frame.
   */
  addresses: string[];
}

export const NO_NETWORK: FrameNetwork = { hosts: [], addresses: [] };

const SCHEMES = ['http:', 'https:', 'ws:', 'wss:'];

/** The patterns travel in the relay's address, and servers refuse a long one. */
const MAX_QUERY_LENGTH = 12_000;

/**
 * Whether a host is safe to put in a policy. Hosts come from untrusted pages, and a `*` or `;` in one would widen the
 * policy.
 */
export function isPolicyHost(host: string): boolean {
  return /^[a-z\d-]{1,63}(\.[a-z\d-]{1,63}){0,12}(:\d{1,5})?$/.test(host);
}

/** A web address as a request names it, without a fragment or a password. Undefined for anything else. */
export function webAddress(text: string): URL | undefined {
  const url = URL.parse(text.replace(/^\s*\/\//, 'https://'));
  if (!url || !SCHEMES.includes(url.protocol)) return undefined;
  return Object.assign(url, { hash: '', username: '', password: '' });
}

/** `frames` is the source that frames may come from. */
export function contentPolicy(network: FrameNetwork | 'any', frames: "'none'" | 'blob:' = "'none'"): string {
  const open = network === 'any' ? SCHEMES : originsOf(network);
  const exact = network === 'any' ? [] : urlsOf(network).map(sourceOf);
  const loads = ['blob:', 'data:', ...open, ...exact].join(' ');
  return [
    `default-src ${loads}`,
    `script-src 'unsafe-inline' 'unsafe-eval' ${loads}`,
    `style-src 'unsafe-inline' ${loads}`,
    `connect-src ${['blob:', 'data:', ...open].join(' ')}`,
    'worker-src blob: data:',
    `frame-src ${frames}`,
    "object-src 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** The query for the address of the relay, from which its server builds the allowlist header (bin/relay.js). */
export function allowlistQuery(network: FrameNetwork): string {
  const patterns = [...originsOf(network), ...urlsOf(network).map(patternOf)];
  return new URLSearchParams(patterns.map((pattern) => ['allow', pattern])).toString();
}

/** Leaves out the addresses that do not fit in the relay's query, so that a page asks for them again. */
export function fitToQuery(network: FrameNetwork): FrameNetwork {
  let length = allowlistQuery({ ...network, addresses: [] }).length;
  const fits = (address: string): boolean =>
    (length += allowlistQuery({ hosts: [], addresses: [address] }).length + 1) <= MAX_QUERY_LENGTH;
  return { ...network, addresses: network.addresses.filter(fits) };
}

function originsOf({ hosts }: FrameNetwork): string[] {
  return hosts.filter(isPolicyHost).flatMap((host) => SCHEMES.map((scheme) => `${scheme}//${host}`));
}

function urlsOf({ addresses }: FrameNetwork): URL[] {
  return addresses
    .flatMap((address) => webAddress(address) ?? [])
    .filter(({ protocol, host }) => protocol.startsWith('http') && isPolicyHost(host));
}

function sourceOf({ origin, pathname }: URL): string {
  return origin + pathname.replace(/[^\w./~%-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

/** A part that a pattern leaves out matches anything, so the user, the password and the query are given even when empty. */
function patternOf({ protocol, host, pathname, search }: URL): string {
  const literal = (text: string): string => text.replace(/[\\*+?:(){}]/g, '\\$&');
  return `${protocol}//\\:@${host}${literal(pathname)}\\?${literal(search.slice(1))}`;
}
