<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Keys from '$lib/ui/commands/Keys.svelte';
  import { CHORDS } from '$lib/ui/commands/shortcuts';
  import { getShell } from '$lib/ui/state/shell.svelte';

  const shell = getShell();
</script>

<div class="px-4 pt-3">
  <button
    type="button"
    class="row border text-muted"
    aria-haspopup="dialog"
    onclick={() => (shell.overlay = 'quick-open')}
  >
    <Search />
    <span class="grow">Go to file</span>
    <span aria-hidden="true" class="touch:hidden"><Keys chord={CHORDS.goToFile} /></span>
  </button>
</div>
