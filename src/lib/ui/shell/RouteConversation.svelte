<!-- @component Holds a conversation open while it is mounted, and keeps the address in step with it. -->
<script lang="ts">
  import { onMount, tick } from 'svelte';
  import { goto } from '$app/navigation';
  import { messageOf } from '$lib/base/errors';
  import { newId } from '$lib/base/ids';
  import { recordUnstartedShown } from '$lib/store/conversations/unstarted';
  import Chat from '../chat/Chat.svelte';
  import { withholdFocus } from '../composer/lost-focus';
  import Lazy from '../kit/Lazy.svelte';
  import { getApp } from '../state/app-context';
  import { getShell } from '../state/shell.svelte';
  import { viewOf, type ConversationView } from '../state/view.svelte';

  const { id }: { id: string } = $props();
  const app = getApp();
  const shell = getShell();
  const loadUnavailable = (): Promise<typeof import('./Unavailable.svelte')> =>
    import('./Unavailable.svelte');

  let view = $state.raw<ConversationView>();
  let failure = $state<string>();
  const isNew = $derived(id === shell.newConversationId);
  const begun = $derived(view?.meta.createdAt !== undefined);
  const missing = $derived(view !== undefined && !isNew && !begun);

  onMount(() => {
    const opening = app.sessions.open(id);
    opening.then(
      ({ value: session }) => {
        const used = session.deleted.value || session.conversation.meta.value.createdAt !== undefined;
        if (used && shell.newConversationId === session.id) shell.newConversationId = newId();
        if (!used && isNew) recordUnstartedShown(app.store, id);
        view = viewOf(session, app);
      },
      (error: unknown) => (failure = messageOf(error)),
    );
    // The session is released after a tick, so that the components that show it have unmounted.
    return () =>
      void Promise.all([opening, tick()]).then(
        ([handle]) => handle.release(),
        () => undefined,
      );
  });

  $effect(() => {
    if (!view || missing) return;
    shell.view = view;
    const stop = view.session.deleted.subscribe((deleted) => {
      if (deleted) withholdFocus();
      if (deleted && isNew) shell.newConversationId = newId();
      else if (deleted) void goto('#/', { replaceState: true });
    });
    return () => {
      stop();
      shell.view = undefined;
    };
  });

  // A new conversation gets its own address when it begins. Its id stays the same, so nothing is mounted again.
  $effect(() => {
    if (!isNew || !begun) return;
    void goto(`#/c/${id}`, { replaceState: true, keepFocus: true, noScroll: true }).then(
      () => (shell.newConversationId = newId()),
    );
  });
</script>

{#if failure || missing}
  <Lazy load={loadUnavailable} props={{ id, failure }} />
{:else if view}
  <Chat session={view.session} />
{/if}
