export const ANSWER_KEY = 'mcp-answer';

/** The session storage key of a sign-in that this tab began. Only the real redirect knows its OAuth `state`. */
export const signInKey = (state: string | null): string => `mcp-sign-in/${state}`;

/** A server redirects to the app's address without a route. Call this before the router starts to open Plugins. */
export function routeServerSignIn(): void {
  if (
    !location.search ||
    !sessionStorage.getItem(signInKey(new URLSearchParams(location.search).get('state')))
  )
    return;
  sessionStorage.setItem(ANSWER_KEY, location.search);
  history.replaceState(null, '', `${location.pathname}#/settings/plugins`);
}
