<!-- @component The files that a reply made or opened in the canvas, each as a card. -->
<script lang="ts">
  import { resultsOf, type ReplyItem } from '$lib/domain/conversation/transcript';
  import { languageOf } from '$lib/domain/file-kinds';
  import type { Session } from '$lib/workspace/session';
  import { fileIcon } from '../files/file-icon';
  import MarkdownCard from '../files/MarkdownCard.svelte';
  import Button from '../kit/Button.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session, item }: { session: Session; item: ReplyItem } = $props();

  const view = $derived(viewOf(session));
  const results = $derived(resultsOf(item));
  const created = $derived(
    results.flatMap(({ changes = [] }) => changes.flatMap(({ id, before }) => (before ? [] : id))),
  );
  const canvases = $derived(
    results.flatMap(
      ({ tool, canvas, changes }) => canvas ?? (tool === 'edit_canvas' ? changes?.[0]?.id : ''),
    ),
  );
  const files = $derived(results.length > 0 ? view.files : []);
</script>

{#each files as file (file.id)}
  {const language = $derived(languageOf(file))}
  {#if language.id === 'markdown' && created.includes(file.id)}
    <MarkdownCard workspace={session.workspace} fileId={file.id} />
  {:else if canvases.includes(file.id)}
    {const Icon = $derived(fileIcon(file))}
    <div class="flex items-center gap-3 rounded-xl border px-3 py-2.5">
      <Icon size={20} class="shrink-0 text-accent" />
      <div class="min-w-0 grow">
        <div class="truncate font-medium">{file.path}</div>
        <div class="text-xs text-muted">{language.name}</div>
      </div>
      <Button aria-label="Show {file.path}" onclick={() => view.showFile(file.id)}>Show</Button>
    </div>
  {/if}
{/each}
