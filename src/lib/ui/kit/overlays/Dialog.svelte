<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../IconButton.svelte';
  import { closeUnlessUnsaved } from './discard';
  import Modal from './Modal.svelte';

  const SHEET =
    'phone:h-dvh phone:max-h-none phone:w-screen phone:max-w-none phone:rounded-none phone:border-0';
  const SIZES = { sm: 'max-w-104', md: ['max-w-xl', SHEET], lg: ['max-w-4xl', SHEET] };

  interface Props {
    title: string;
    description?: string;
    size?: keyof typeof SIZES;
    open?: boolean;
    /** Its form has changed, so every way out but its own buttons asks first. */
    unsaved?: boolean;
    onclose?: () => void;
    children?: Snippet;
    footer?: Snippet;
  }

  let {
    title,
    description,
    size = 'md',
    open = $bindable(true),
    unsaved,
    onclose,
    children,
    footer,
  }: Props = $props();

  let element = $state<HTMLDialogElement>();

  function close(): void {
    void closeUnlessUnsaved(element, () => {
      open = false;
      onclose?.();
    });
  }
</script>

{#if open}
  <Modal
    label={title}
    onclose={close}
    bind:element
    {unsaved}
    class={[
      'm-auto max-h-[85dvh] w-[calc(100vw-2rem)] animate-appear rounded-2xl border bg-raised',
      SIZES[size],
    ]}
  >
    <div class="space-y-1 ps-5 pe-14 pt-4.5 pb-2 wrap-anywhere">
      <h2 class="text-base font-semibold">{title}</h2>
      {#if description}<p class="whitespace-pre-line text-muted">{description}</p>{/if}
    </div>
    {#if children}<div class="min-h-0 grow overflow-y-auto px-5 pt-2 pb-4">{@render children()}</div>{/if}
    {#if footer}<div
        class={['flex flex-wrap justify-end gap-2 px-5', size === 'sm' ? 'pt-2 pb-4.5' : 'border-t py-3']}
      >
        {@render footer()}
      </div>{/if}
    <!-- Last in the source, so that the dialog opens with its first field focused. -->
    <IconButton icon={X} label="Close" onclick={close} class="absolute end-3 top-3.5 touch:top-2" />
  </Modal>
{/if}
