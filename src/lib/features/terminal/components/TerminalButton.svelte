<script lang="ts">
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import Button from '$lib/ui/kit/Button.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import type { WorkingTree } from '$lib/workspace/checkout/checkout';
  import { show } from './shown';

  /** `tree` is given in the repository's bar. */
  const { view, tree }: { view?: ConversationView; tree?: WorkingTree } = $props();

  const button = {
    icon: SquareTerminal,
    size: 'sm',
    title: 'Terminal (Ctrl+`)',
    'aria-keyshortcuts': 'Control+`',
    onclick: () => view && show(view),
  } as const;
</script>

{#if tree}
  <IconButton label="Terminal" {...button} />
{:else}
  <Button variant="ghost" class="text-xs" {...button}>Terminal</Button>
{/if}
