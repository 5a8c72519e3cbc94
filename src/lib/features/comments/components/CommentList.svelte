<!-- @component A file's threads. They stand beside the text in a wide pane, and under it in a narrow one. -->
<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import X from '@lucide/svelte/icons/x';
  import Button from '$lib/ui/kit/Button.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { isFreeEscape } from '$lib/ui/kit/overlays/escape';
  import Card from './Card.svelte';
  import CommentField from './CommentField.svelte';
  import { NEW, type FileComments } from './file-comments.svelte';
  import ThreadCard from './ThreadCard.svelte';

  const { comments }: { comments: FileComments } = $props();

  const { open, unresolved, draft } = $derived(comments);
  const resolved = $derived(comments.threads.filter((thread) => thread.resolved));
  let showsResolved = $state(false);

  $effect(() => {
    if (resolved.some(({ id }) => id === comments.focused)) showsResolved = true;
  });

  function address(): void {
    open.view.send({
      text: `Address the open comments on ${open.file.path}.`,
      instruction:
        'Make the edits that they ask for, and answer their questions. Reply briefly in each thread.',
    });
    open.view.showChat();
  }

  function close(): void {
    comments.isListOpen = false;
    open.resume();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isFreeEscape(event)) return;
    event.preventDefault();
    close();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (Escape closes it from any of its controls) -->
<aside
  aria-label="Comments"
  tabindex="-1"
  data-comments
  class="order-last flex max-h-[55%] min-h-0 shrink-0 flex-col border-t bg-side outline-none @3xl:absolute @3xl:inset-y-0 @3xl:end-0 @3xl:max-h-none @3xl:w-72 @3xl:border-s @3xl:border-t-0"
  {onkeydown}
>
  <div class="flex shrink-0 items-center gap-1 py-1 ps-4 pe-2 touch:py-0">
    <h2 class="grow font-medium">Comments</h2>
    {#if unresolved.length > 0}
      <Button
        variant="ghost"
        size="sm"
        icon={Sparkles}
        class="text-ink! [&>svg]:text-accent"
        onclick={address}
      >
        Address comments
      </Button>
    {/if}
    <IconButton icon={X} label="Close comments" size="sm" onclick={close} />
  </div>
  <div class="flex min-h-0 scroll-py-2 flex-col gap-2 overflow-y-auto px-2 pb-2 *:shrink-0">
    {#if draft}
      <Card {comments} id={NEW} label="New comment" quote={draft.quote}>
        <CommentField
          label="Comment"
          action="Add comment"
          unsent={comments.draftText}
          onsubmit={(text) => comments.post(text)}
          oncancel={() => comments.endDraft()}
          isOpen
        />
      </Card>
    {:else if unresolved.length === 0}
      <p class="px-2 text-muted">No comments are open. Select some text to add one.</p>
    {/if}
    {#each unresolved as thread (thread.id)}<ThreadCard {comments} {thread} />{/each}
    {#if resolved.length > 0}
      <Button
        variant="ghost"
        size="sm"
        class="self-start"
        aria-expanded={showsResolved}
        onclick={() => (showsResolved = !showsResolved)}
      >
        {resolved.length} resolved
      </Button>
      {#each showsResolved ? resolved : [] as thread (thread.id)}<ThreadCard {comments} {thread} />{/each}
    {/if}
  </div>
</aside>

<style>
  /* Above a phone's keyboard, a comment's field and buttons need nearly all the room. */
  @media (height < 35rem) {
    @container (width < 48rem) {
      aside {
        max-height: 85%;
      }
    }
  }

  @container (width >= 48rem) {
    :global([data-editor-area]:has(> [data-comments])) {
      padding-inline-end: 18rem;
    }
  }
</style>
