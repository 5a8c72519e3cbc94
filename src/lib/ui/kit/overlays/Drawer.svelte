<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../IconButton.svelte';
  import { closeUnlessUnsaved } from './discard';
  import Modal from './Modal.svelte';

  interface Props {
    title: string;
    side?: 'left' | 'right';
    wide?: boolean;
    /** It is a column in its parent's row, and leaves the rest of the page in use. */
    docked?: boolean;
    /** A docked drawer that the user did not ask for leaves the focus where it is. */
    unasked?: boolean;
    open?: boolean;
    onclose?: () => void;
    /** Controls beside the title. */
    actions?: Snippet;
    children: Snippet;
  }

  let {
    title,
    side = 'right',
    wide = false,
    docked = false,
    unasked = false,
    open = $bindable(true),
    onclose,
    actions,
    children,
  }: Props = $props();

  let element = $state<HTMLDialogElement>();

  function close(): void {
    void closeUnlessUnsaved(element, () => {
      open = false;
      onclose?.();
    });
  }

  /** Takes the focus as a modal dialog would, and gives it back unless the user has moved on. */
  function holdFocus(dialog: HTMLElement): () => void {
    const opener = document.activeElement;
    if (!unasked) dialog.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }
</script>

{#snippet content()}
  <div class="flex h-header shrink-0 items-center gap-1 border-b ps-4 pe-2">
    <h2 class="grow truncate font-semibold">{title}</h2>
    {@render actions?.()}
    <IconButton icon={X} label="Close" onclick={close} />
  </div>
  <div class="flex min-h-0 grow flex-col overflow-y-auto">{@render children()}</div>
{/snippet}

{#if open && docked}
  <dialog
    {@attach holdFocus}
    open
    aria-label={title}
    tabindex="-1"
    bind:this={element}
    class="static flex size-full flex-col border-s bg-page text-ink outline-none"
  >
    {@render content()}
  </dialog>
{:else if open}
  <Modal
    label={title}
    onclose={close}
    bind:element
    class={[
      'h-dvh max-h-none max-w-full animate-slide bg-page phone:w-screen',
      wide ? 'w-2xl' : 'w-104',
      side === 'left' ? 'mr-auto border-r [--slide-from:-2rem]' : 'ml-auto border-l [--slide-from:2rem]',
    ]}
  >
    {@render content()}
  </Modal>
{/if}
