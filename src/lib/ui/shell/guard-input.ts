import { beforeNavigate, goto } from '$app/navigation';
import { holdsUnsaved, pageHoldsUnsaved } from '../kit/unsaved';
import type { Shell } from '../state/shell.svelte';

/** Asks before a navigation loses what was entered in a form. Call it while a component initialises. */
export function guardInput(shell: Shell): void {
  let agreed = false;

  async function ask(url: URL, delta: number | undefined): Promise<void> {
    agreed = await (await import('../kit/overlays/discard')).confirmDiscard();
    if (agreed && delta) history.go(delta);
    else if (agreed) await goto(url);
  }

  beforeNavigate(({ from, to, willUnload, delta, cancel }) => {
    // A conversation that begins gets a new address, and stays on screen.
    const stays = to?.url.hash === from?.url.hash || to?.url.hash === `#/c/${shell.conversationId}`;
    if (!to || willUnload) {
      if (holdsUnsaved(document.body)) cancel();
    } else if (!agreed && !stays && pageHoldsUnsaved()) {
      cancel();
      void ask(to.url, delta);
    }
    agreed = false;
  });
}
