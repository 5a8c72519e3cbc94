import type { Store } from '$lib/store/store';

export const GITHUB_API = 'https://api.github.com';

const SLOT = 'github';

/** How to reach GitHub. The token is stored only on this device, together with the address that it was entered for. */
export interface GitHubAccess {
  address: string;
  token?: string;
}

export async function readGitHubAccess(store: Store): Promise<GitHubAccess> {
  return (await store.slot<GitHubAccess>(SLOT).get()) ?? { address: GITHUB_API };
}

/** Throws for an address or a token that cannot work. */
export async function saveGitHubAccess(store: Store, access: GitHubAccess): Promise<void> {
  const address = access.address.trim().replace(/\/+$/, '') || GITHUB_API;
  const token = access.token?.trim() || undefined;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new Error(`Give the API’s full address, such as ${GITHUB_API}.`);
  if (token && !/^[!-~]+$/.test(token))
    throw new Error('A token has no spaces or special characters. Copy it again.');
  await store.slot<GitHubAccess>(SLOT).set({ address, token });
}
