import type { AuthProvider, OAuthClientProvider } from '@modelcontextprotocol/client';
import type { Server } from '$lib/domain/plugins';
import type { Store } from '$lib/store/store';
import { Grants } from './grants';

/** A sign-in that the user asked for. Its provider fills in `verifier` and `url`. */
export interface SignIn {
  state: string;
  verifier?: string;
  url?: URL;
}

export function authOf(store: Store, server: Server): AuthProvider | OAuthClientProvider | undefined {
  if (server.auth === 'oauth') return oauthOf(store, server);
  const grants = new Grants(store, server);
  return server.auth === 'token' ? { token: async () => (await grants.read()).token } : undefined;
}

/** Without a `signIn` it uses and refreshes the stored tokens. It never leaves the page by itself. */
export function oauthOf(store: Store, server: Server, signIn?: SignIn): OAuthClientProvider {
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
