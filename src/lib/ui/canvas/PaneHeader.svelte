<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../kit/IconButton.svelte';
  import { phone } from '../kit/media';
  import type { ConversationView } from '../state/view.svelte';
  import WaitingInChat from './WaitingInChat.svelte';

  const { view, children, actions }: { view: ConversationView; children?: Snippet; actions?: Snippet } =
    $props();

  function close(): void {
    view.canvasOpen = false;
  }
</script>

<header class="flex h-header shrink-0 items-center gap-1 border-b px-2 phone:gap-0 phone:px-1">
  {#if phone.current}<IconButton icon={ArrowLeft} label="Back to chat" onclick={close} />{/if}
  <div class="flex min-w-0 grow items-center gap-1">{@render children?.()}</div>
  {@render actions?.()}
  {#if !phone.current}<IconButton icon={X} label="Close canvas" onclick={close} />{/if}
</header>
{#if phone.current}<WaitingInChat {view} />{/if}
