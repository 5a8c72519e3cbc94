<script lang="ts">
  import { MODIFIER } from '../kit/keys';

  /** `chord` is written as in the command table: "Mod+Shift+O". */
  const { chord }: { chord: string } = $props();
</script>

<span class="flex shrink-0 gap-1">
  {#each chord.split('+') as key (key)}
    <kbd class="min-w-5 rounded-md border px-1 text-center font-sans text-xs leading-4.5 text-muted">
      {key === 'Mod' ? MODIFIER : key}
    </kbd>
  {/each}
</span>
