<!-- @component A Markdown file's text, shown in its card at a limited height. -->
<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import type { WorkspaceFile } from '$lib/domain/files';
  import Markdown from '../markdown/Markdown.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import { chatLinks } from './chat-links';
  import { openingOf } from './opening';

  interface Props {
    view: ConversationView;
    file: WorkspaceFile;
    /** Shows only its first words. */
    brief: boolean;
  }

  const { view, file, brief }: Props = $props();

  const MAX_LENGTH = 20_000;
  const path = $derived(file.path);
  const hash = $derived(file.revision.hash);
  const host = $derived(chatLinks(view, path));
  let text = $state('');
  let failure = $state('');

  $effect(() => {
    const wanted = hash;
    view.app.store.blobs.text(wanted).then(
      (content) => wanted === hash && ([text, failure] = [content, '']),
      (error: unknown) => (failure = messageOf(error)),
    );
  });
</script>

{#if brief}
  {const { heading, words } = $derived(openingOf(text))}
  <section aria-label="Preview of {path}" class="border-t px-4 py-2.5">
    <p dir="auto" class="truncate font-medium">{heading}</p>
    <p dir="auto" class="line-clamp-2 text-muted">{failure || words}</p>
  </section>
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
  <section
    aria-label="Preview of {path}"
    tabindex="0"
    class="max-h-72 overflow-y-auto border-t px-4 py-3 -outline-offset-2"
  >
    <Markdown text={text.slice(0, MAX_LENGTH)} {host} />
    {#if failure || text.length > MAX_LENGTH}
      <p class="mt-3 text-sm text-muted">{failure || 'The file goes on. View shows all of it.'}</p>
    {/if}
  </section>
{/if}
