import { goto } from '$app/navigation';

/**
 * SvelteKit reloads the page for a typed or bookmarked `#/…`, which would interrupt runs and drop unsaved work.
 * This steps back out of that entry and navigates as a link would. Call it before the router starts.
 */
export function followTypedAddresses(): void {
  let wanted: string | undefined;
  addEventListener('popstate', (event) => {
    if (wanted === undefined && event.state) return;
    event.stopImmediatePropagation();
    if (wanted === undefined) {
      wanted = location.href;
      history.back();
    } else {
      void goto(wanted);
      wanted = undefined;
    }
  });
}
