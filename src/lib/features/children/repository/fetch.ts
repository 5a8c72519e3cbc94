/** Reads the repository that a child is to work on, as Open a repository does. */
import type { Run } from '$lib/agent/run';
import { headOf, type Checkout, type HostKind } from '$lib/domain/checkout';
import { readRemote } from '$lib/features/repositories/open-remote';
import { HostError } from '$lib/git-hosts/http';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import {
  findRemote,
  hasToken,
  readGiteaServers,
  readGitHubAccess,
} from '$lib/workspace/checkout/host-access';
import type { FetchedCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { siteOf, type FoundRemote } from '$lib/workspace/checkout/remote-address';

const HOST_NAMES: Record<HostKind, string> = { github: 'GitHub', gitea: 'Gitea' };
/** Every tab hears of each change in what a run is doing. */
const PROGRESS_STEP = 250;

type Asker = Pick<Run, 'services' | 'session'>;

/** A bare owner/name is on GitHub, unless it names the repository that the parent itself works on. */
async function locate({ services, session }: Asker, repository: string): Promise<FoundRemote> {
  const own = workingTreeOf(session.workspace)?.checkout.remote;
  if (own?.repository.toLowerCase() !== repository.toLowerCase())
    return findRemote(services.store, repository);
  return { remote: own };
}

/** Why reading the repository needs the user's approval. A name that cannot be read fails later, and sends nothing. */
export async function reasonsToAsk(run: Asker, repository: string): Promise<string[]> {
  const remote = (await locate(run, repository).catch(() => undefined))?.remote;
  if (!remote) return [];
  const { store } = run.services;
  if (await hasToken(store, remote))
    return [
      `It reads ${repository} with your ${HOST_NAMES[remote.host]} token, and the model will see those files.`,
    ];
  if (remote.host === 'github' && remote.address === (await readGitHubAccess(store)).address) return [];
  // Any other server may be private to the user's network, or belong to someone who reads what the agent asks it for.
  return [
    `It reads ${remote.repository} from ${siteOf(remote)}, which gets the names in this call, and the model will see those files.`,
  ];
}

export async function fetchRepository(run: Run, repository: string, branch = ''): Promise<FetchedCheckout> {
  const { store } = run.services;
  const found = await locate(run, repository);
  const { host, repository: name } = found.remote;
  let reading = `Reading ${name}`;
  let waitsUntil: number | undefined;
  const show = (): void => {
    const time = waitsUntil && new Date(waitsUntil).toLocaleTimeString();
    run.show({ activity: time ? `Waiting until ${time} for ${HOST_NAMES[host]}’s rate limit` : reading });
  };
  const options = {
    signal: run.signal,
    onWait(until: number | undefined): void {
      waitsUntil = until;
      show();
    },
    onProgress(done: number, total: number): void {
      if (done === 0 || done % PROGRESS_STEP !== 0) return;
      reading = `Reading ${name}: ${done.toLocaleString()} of ${total.toLocaleString()} files`;
      show();
    },
  };
  show();
  try {
    return await readRemote(store, found, { ref: branch, token: '' }, options);
  } catch (error) {
    const isGuess =
      host === 'github' && repository === name && error instanceof HostError && error.status === 404;
    if (!isGuess || (await readGiteaServers(store)).length === 0) throw error;
    throw new Error(`${error.message} For a repository on Gitea, give its full address.`, { cause: error });
  }
}

/** "owner/name at main". */
export function sourceOf(checkout: Checkout): string {
  const { ref } = headOf(checkout);
  return `${checkout.name} at ${ref?.kind === 'commit' ? ref.name.slice(0, 7) : ref?.name}`;
}
