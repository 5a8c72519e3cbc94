<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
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

<header
  class="flex h-header shrink-0 items-center gap-1 border-b px-2 @max-lg:gap-0.5 phone:gap-0 phone:px-1"
>
  {#if phone.current}<IconButton icon={ArrowLeft} label="Back to chat" onclick={close} />{/if}
  <div class="flex min-w-0 grow items-center gap-1">{@render children?.()}</div>
  {@render actions?.()}
  {#if !phone.current}
    <IconButton
      icon={view.fullScreen ? Minimize : Maximize}
      label="Full screen"
      pressed={view.fullScreen}
      onclick={() => (view.fullScreen = !view.fullScreen)}
    />
    <IconButton icon={X} label="Close canvas" onclick={close} />
  {/if}
</header>
{#if phone.current || view.fullScreen}<WaitingInChat {view} />{/if}
