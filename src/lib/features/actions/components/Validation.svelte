<!-- @component Starts the list of problems afresh for each schema that the user chooses. -->
<script lang="ts">
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Problems from './Problems.svelte';
  import { validations } from './validations';

  const { open }: { open: OpenFile } = $props();
  const check = $derived(validations.get(open));
</script>

{#if check && open.editor}
  {#key check}<Problems {open} editor={open.editor} {check} />{/key}
{/if}
