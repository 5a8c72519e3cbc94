/** An approval card must stay readable. Further hosts are asked about when the code reaches them. */
const MAX_HOSTS = 10;

/** An address whose host is written out in full, and not finished by a variable or a placeholder. */
const ADDRESS =
  /\bhttps?:\/\/(?:[\p{L}\p{N}_.-]{1,253}|\[[\da-f:]{2,45}\])(?::\d{1,5})?(?=[\s/?#'"`),;|>]|$)/giu;

/** Where `micropip.install` looks a package up, and where it then gets it. */
const PYPI = ['pypi.org', 'files.pythonhosted.org'];

/** The hosts that are written out in code, for the approval to list. Each request is still checked when it is made. */
export function namedHosts(code: string): string[] {
  const written = (code.match(ADDRESS) ?? []).flatMap((address) =>
    URL.canParse(address) ? new URL(address).host : [],
  );
  return [...new Set([...(/\bmicropip\b/.test(code) ? PYPI : []), ...written])].slice(0, MAX_HOSTS);
}
