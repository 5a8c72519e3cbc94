<!-- @component Links a child back to the conversation that launched it. -->
<script lang="ts">
  import CornerUpLeft from '@lucide/svelte/icons/corner-up-left';
  import Button from '$lib/ui/kit/Button.svelte';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const rows = $derived(view.app.list.rows);
  const parent = $derived($rows?.find(({ id }) => id === view.meta.parent));
  const { files } = $derived(view.meta);
  const place = $derived(files?.source ?? (files?.base ? 'a copy of its files' : 'its files'));
</script>

<div class="flex min-h-8 items-center gap-1.5 border-b ps-4 pe-2 pb-1 text-xs text-muted">
  <CornerUpLeft size={14} class="shrink-0" />
  <p class="min-w-0 grow wrap-anywhere">
    Launched by {#if parent}<a class="link" href="#/c/{parent.id}">{parent.title}</a>{:else}a conversation
      that is gone{/if}, to work on {place}.
  </p>
  {#if files && files.workspace !== 'shared'}<Button
      size="sm"
      variant="ghost"
      onclick={() => view.openPanel(() => import('./ChangesDialog.svelte'), { reviewed: session.id })}
    >
      Review changes
    </Button>{/if}
</div>
