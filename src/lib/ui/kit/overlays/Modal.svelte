<!-- @component A native modal dialog that is open while mounted. Escape and a press outside call `onclose`. It stays open for that if it holds unsaved input. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import { holdsUnsaved } from '../unsaved';

  interface Props {
    label: string;
    onclose: () => void;
    unsaved?: boolean;
    element?: HTMLDialogElement;
    class?: ClassValue;
    children: Snippet;
  }

  let { label, onclose, unsaved, element = $bindable(), class: extra, children }: Props = $props();

  /** A browser may refuse to have Escape cancelled twice running, and closes the dialog. */
  function leave(event: Event & { currentTarget: HTMLDialogElement }): void {
    const { target, currentTarget: dialog, type, cancelable } = event;
    if (target !== dialog) return;
    if (holdsUnsaved(dialog)) {
      event.preventDefault();
      if (type === 'close') dialog.showModal();
      if (type === 'close' || cancelable) onclose();
    } else if (type === 'close') onclose();
    else dialog.close();
  }

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      // The toaster listens for this.
      queueMicrotask(() => dialog.dispatchEvent(new Event('unmount')));
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }
</script>

<dialog
  {@attach show}
  aria-label={label}
  bind:this={element}
  data-unsaved={unsaved || undefined}
  onclose={leave}
  oncancel={leave}
  onmousedown={leave}
  class={[
    'flex-col overflow-hidden text-start text-sm whitespace-normal text-ink shadow-float outline-none backdrop:bg-black/40 open:flex',
    extra,
  ]}
>
  <div class="flex min-h-0 grow flex-col">{@render children()}</div>
</dialog>
