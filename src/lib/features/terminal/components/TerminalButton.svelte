<script lang="ts">
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import Button from '$lib/ui/kit/Button.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import type { WorkingTree } from '$lib/workspace/checkout/checkout';
  import { show } from './shown';

  /** `tree` is given in the repository's bar. */
  const { view, tree }: { view?: ConversationView; tree?: WorkingTree } = $props();
</script>

<Button
  variant={tree ? 'secondary' : 'ghost'}
  size="sm"
  class={[!tree && 'text-xs']}
  icon={SquareTerminal}
  title="Terminal (Ctrl+`)"
  aria-keyshortcuts="Control+`"
  onclick={() => view && show(view)}
>
  Terminal
</Button>
