<!-- @component All changes, in a repository's bar. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Button from '$lib/ui/kit/Button.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import type { SlotProps } from '$lib/ui/slots';
  import { showChanges } from './show-changes';

  const { workspace, view }: SlotProps['checkoutActions'] = $props();

  /** A project's page has no conversation to show a panel over. */
  let isOpenHere = $state(false);
</script>

<Button
  size="sm"
  icon={FileDiff}
  aria-haspopup="dialog"
  onclick={() => (view ? showChanges(view) : (isOpenHere = true))}
>
  All changes
</Button>
{#if isOpenHere}
  <Lazy
    load={() => import('./AllChanges.svelte')}
    props={{ workspace, onclose: () => (isOpenHere = false) }}
    quiet
  />
{/if}
