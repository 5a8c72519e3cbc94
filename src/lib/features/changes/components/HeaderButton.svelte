<!-- @component Opens All changes from the header of a conversation that has a checkout, and counts the changed files. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCompact, formatCount } from '$lib/ui/kit/format';
  import type { ChatProps } from '$lib/ui/slots';
  import { workingTreeOf } from '$lib/workspace/checkout/checkout';
  import { changesFromBase } from '../scopes';
  import { LiveChanges } from './live-changes.svelte';
  import { showChanges } from './show-changes';

  const { view }: Pick<ChatProps, 'view'> = $props();

  const changes = new LiveChanges(
    () => view.session.workspace,
    async () => {
      const tree = workingTreeOf(view.session.workspace);
      return tree ? changesFromBase(tree) : [];
    },
  );
  const count = $derived(changes.files?.filter(({ apart }) => !apart).length ?? 0);
</script>

<Button
  variant="ghost"
  icon={FileDiff}
  aria-label="All changes"
  aria-haspopup="dialog"
  title="All changes: {formatCount(count, 'file')}"
  onclick={() => showChanges(view)}
>
  {#if count > 0}<span class="font-medium text-accent tabular-nums">{formatCompact(count)}</span>{/if}
</Button>
