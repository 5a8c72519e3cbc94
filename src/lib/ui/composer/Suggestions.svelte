<script lang="ts">
  import type { Suggestion } from './suggest';

  const { id, suggestions, highlighted }: { id: string; suggestions: Suggestion[]; highlighted: number } =
    $props();
</script>

<div
  {id}
  role="listbox"
  aria-label="Suggestions"
  tabindex="-1"
  class="absolute inset-x-0 bottom-full z-10 mb-2 max-h-64 overflow-y-auto rounded-xl border bg-raised p-1 shadow-float"
>
  {#each suggestions as { label, detail, choose }, index (index)}
    <button
      {@attach (row) => void (index === highlighted && row.scrollIntoView({ block: 'nearest' }))}
      id="{id}-{index}"
      role="option"
      tabindex="-1"
      aria-selected={index === highlighted}
      class="row aria-selected:bg-hover"
      onmousedown={(event) => event.preventDefault()}
      onclick={choose}
    >
      <span class="max-w-full shrink-0 truncate font-medium">{label}</span>
      <span class="truncate text-muted">{detail}</span>
    </button>
  {/each}
</div>
