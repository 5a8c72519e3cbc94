import type { Remote } from '$lib/domain/checkout';
import type { GitHost, HostOptions, RepositoryInfo } from '$lib/git-hosts/host';
import type { Store } from '$lib/store/store';
import { hasToken, hostFor } from '$lib/workspace/checkout/host-access';

/** Connects to a repository in order to write to it, and throws with the reason if this device may not. */
export async function connectToWrite(
  store: Store,
  remote: Remote,
  options: HostOptions,
): Promise<{ host: GitHost; info: RepositoryInfo }> {
  const host = await hostFor(store, remote, options);
  if (!(await hasToken(store, remote)))
    throw new Error(
      `This device has no token for ${remote.repository}. Add one in Settings, under ${remote.host === 'gitea' ? 'Gitea' : 'GitHub'}.`,
    );
  const info = await host.info();
  if (!info.canPush) throw new Error(`The token has no right to write to ${remote.repository}.`);
  return { host, info };
}
