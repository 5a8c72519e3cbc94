import type { Store } from '$lib/store/store';

export const GITHUB_API = 'https://api.github.com';

const SLOT = 'github';

/** The token is kept with the address that it was entered for, on this device alone. */
export interface GitHubAccess {
  address: string;
  token?: string;
}

export async function readAccess({ db }: Store): Promise<GitHubAccess> {
  return ((await db.device.get(SLOT)) as GitHubAccess | undefined) ?? { address: GITHUB_API };
}

/** Throws for an address or a token that cannot work. */
export async function saveAccess({ db }: Store, access: GitHubAccess): Promise<void> {
  const address = access.address.trim().replace(/\/+$/, '') || GITHUB_API;
  const token = access.token?.trim() || undefined;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Error(`Give the API’s full address, such as ${GITHUB_API}.`);
  if (token && !/^[!-~]+$/.test(token))
    throw new Error('A token has no spaces or special characters. Copy it again.');
  await db.device.put({ address, token }, SLOT);
}
