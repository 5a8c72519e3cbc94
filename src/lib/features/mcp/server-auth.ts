import type { AuthProvider, OAuthClientProvider } from '@modelcontextprotocol/client';
import type { Server } from '$lib/domain/plugins';
import type { Store } from '$lib/store/store';
import { Grants } from './grants';

/** An OAuth sign-in that the user has started. The provider from `oauthProviderFor` fills in `verifier` and `url`. */
export interface SignIn {
  state: string;
  verifier?: string;
  url?: URL;
}

/** How long a finished refresh is still shared, which is long enough for the new tokens to be stored. */
const SHARE_REFRESH_MS = 3000;

const refreshes = new Map<string, Promise<Response>>();

/** A refresh token may work only once, so calls that find the access token expired at the same time share one refresh. */
export async function fetchSharingRefreshes(url: string | URL, init?: RequestInit): Promise<Response> {
  const form = init?.body;
  if (!(form instanceof URLSearchParams && form.has('refresh_token'))) return fetch(url, init);
  const key = `${url} ${form}`;
  const forget = (): void => void setTimeout(() => refreshes.delete(key), SHARE_REFRESH_MS);
  const refresh = refreshes.get(key) ?? fetch(url, init).finally(forget);
  refreshes.set(key, refresh);
  return (await refresh).clone();
}

export function authProviderFor(
  store: Store,
  server: Server,
): AuthProvider | OAuthClientProvider | undefined {
  if (server.auth === 'oauth') return oauthProviderFor(store, server);
  const grants = new Grants(store, server);
  return server.auth === 'token' ? { token: async () => (await grants.read()).token } : undefined;
}

/**
 * Without a `signIn` it uses and refreshes the stored tokens. It only records the sign-in's address, and never
 * redirects.
 */
export function oauthProviderFor(store: Store, server: Server, signIn?: SignIn): OAuthClientProvider {
  const grants = new Grants(store, server);
  const attempt = signIn ?? { state: '' };
  const redirectUrl = location.origin + location.pathname;
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Easel',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => attempt.state,
    clientInformation: async () =>
      server.clientId ? { client_id: server.clientId } : (await grants.read()).client,
    saveClientInformation: (client) => grants.update({ client: server.clientId ? undefined : client }),
    tokens: async () => (signIn ? undefined : (await grants.read()).tokens),
    saveTokens: (tokens) => grants.update({ tokens }),
    discoveryState: async () => (await grants.read()).discovery,
    saveDiscoveryState: (discovery) => grants.update({ discovery }),
    codeVerifier: () => attempt.verifier ?? '',
    saveCodeVerifier: (verifier) => void (attempt.verifier = verifier),
    redirectToAuthorization: (url) => void (attempt.url = url),
    async invalidateCredentials(scope) {
      if (scope === 'all')
        await grants.update({ client: undefined, tokens: undefined, discovery: undefined });
      else if (scope !== 'verifier') await grants.update({ [scope]: undefined });
    },
  };
}
