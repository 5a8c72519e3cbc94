<script lang="ts">
  import type { Combobox } from '../kit/combobox/combobox.svelte';
  import Listbox from '../kit/combobox/Listbox.svelte';
  import type { Suggestion } from './suggest';

  const props: { id: string; combobox: Combobox<Suggestion>; field: HTMLElement | undefined } = $props();
</script>

<Listbox
  {...props}
  label="Suggestions"
  tabindex={-1}
  class="absolute inset-x-0 bottom-full z-10 mb-2 max-h-64 overflow-y-auto rounded-xl border bg-raised p-1 shadow-float"
>
  {#snippet children({ label, detail })}
    <span class="max-w-full shrink-0 truncate font-medium">{label}</span>
    <span class="truncate text-muted">{detail}</span>
  {/snippet}
</Listbox>
