<!-- @component Says how to select an element, and which one the keyboard has reached. It floats, so that the page does not move. -->
<script lang="ts">
  import type { Picker } from '../picker';

  const { picker }: { picker: Picker } = $props();

  const selecting = $derived(picker.state);
</script>

<div aria-live="polite" class="pointer-events-none absolute inset-x-3 bottom-3 flex justify-center">
  {#if $selecting}
    <p class="min-w-0 rounded-xl bg-ink px-3 py-1.5 text-center text-xs text-page shadow-float">
      {#if $selecting.pointed}
        <span class="block truncate font-mono">{$selecting.pointed}</span>
        Enter selects it, and the left arrow goes to what holds it.
      {:else}
        Choose the part to change.
        <span class="touch:hidden">The up and down arrows work too, and Escape cancels.</span>
      {/if}
    </p>
  {/if}
</div>
