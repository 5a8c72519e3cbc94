export const ANSWER_SLOT = 'mcp-answer';

/** Where this tab keeps a sign-in that it began. Only the true answer knows the state. */
export const slotOf = (state: string | null): string => `mcp-sign-in/${state}`;

/** A server returns to the app's bare address. Before the router starts, this leads on to the plugins' page. */
export function routeServerSignIn(): void {
  if (!location.search || !sessionStorage.getItem(slotOf(new URLSearchParams(location.search).get('state'))))
    return;
  sessionStorage.setItem(ANSWER_SLOT, location.search);
  history.replaceState(null, '', `${location.pathname}#/settings/plugins`);
}
