/** What a sign-in needs again when the provider sends the browser back. It lives in this tab alone. */
interface PendingSignIn {
  baseUrl: string;
  verifier: string;
  tabOnly: boolean;
}

const SLOT = 'model-sign-in';

export function rememberSignIn(pending: PendingSignIn): void {
  sessionStorage.setItem(SLOT, JSON.stringify(pending));
}

export function takeSignIn(): PendingSignIn | undefined {
  const stored = sessionStorage.getItem(SLOT);
  sessionStorage.removeItem(SLOT);
  return stored ? JSON.parse(stored) : undefined;
}

/** The provider redirects to the app's address without a route. Call this before the router starts to open the form. */
export function routeSignIn(): void {
  if (!new URLSearchParams(location.search).has('code') || !sessionStorage.getItem(SLOT)) return;
  history.replaceState(null, '', `${location.pathname}#/connect${location.search}`);
}
