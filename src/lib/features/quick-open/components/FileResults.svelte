<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { on } from 'svelte/events';
  import ChangeMark from '$lib/ui/files/ChangeMark.svelte';
  import { fileIcon } from '$lib/ui/files/file-icon';
  import { absenceLabel } from '$lib/ui/files/missing-files';
  import { Combobox } from '$lib/ui/kit/combobox/combobox.svelte';
  import Listbox from '$lib/ui/kit/combobox/Listbox.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import { attempt } from '$lib/ui/kit/toast';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { candidatesOf } from '../candidates';
  import { findFiles, piecesOf, type Found, type Piece } from '../find-files';
  import { openFound, recentFiles } from './open-found';

  interface Props {
    view: ConversationView;
    listId: string;
    query: string;
    field: HTMLInputElement;
    entered: boolean;
    onclose: () => void;
  }

  const { view, listId, query, field, entered, onclose }: Props = $props();

  const candidates = $derived(
    view.files &&
      candidatesOf(
        view.session.workspace,
        untrack(() => recentFiles(view)),
      ),
  );
  const { found, total, line } = $derived(findFiles(candidates, query));
  const combobox = new Combobox<Found>({ query: () => query, options: () => found, choose });

  function choose({ file }: Found): void {
    const open = openFound.bind(undefined, view, file, line);
    onclose();
    void attempt(open);
  }

  onMount(() => {
    if (entered && found[0]) choose(found[0]);
    return on(field, 'keydown', (event) => void combobox.handleKey(event));
  });
</script>

{#snippet marked(pieces: Piece[])}
  {#each pieces as { text, matches }, at (at)}<span class={{ 'font-semibold text-accent': matches }}>
      {text}
    </span>{/each}
{/snippet}

<Listbox
  {combobox}
  {field}
  id={listId}
  label="Files"
  followsPointer
  class="min-h-0 overflow-y-auto p-2"
  optionClass={() => 'relative'}
>
  {#snippet children(option)}
    {const { file } = $derived(option)}
    {const { name, folder } = $derived(piecesOf(option))}
    {const Icon = $derived(fileIcon(file))}
    <Icon class="text-muted" />
    <span class={['max-w-4/5 shrink-0 truncate', { 'text-muted': file.absent }]}>{@render marked(name)}</span>
    <span class="grow truncate text-xs text-muted">{@render marked(folder)}</span>
    {#if file.absent}<span class="shrink-0 text-xs text-muted">{absenceLabel(file.absent)}</span>{/if}
    {#if file.change}<ChangeMark mark={file.change} />{/if}
  {/snippet}
</Listbox>
<p
  role="status"
  class={['shrink-0 px-4 text-muted', total === 0 ? 'py-6 text-center' : 'border-t py-2 text-xs']}
>
  {#if total === 0}
    No file has such a name.
  {:else}
    {total > found.length ? `${found.length} of ` : ''}{formatCount(total, 'file')}{line
      ? ` · opens at line ${line}`
      : ''}
  {/if}
</p>
