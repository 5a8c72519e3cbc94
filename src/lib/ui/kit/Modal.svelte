<!-- @component A native modal dialog that is open while mounted. Escape and a press outside call `onclose`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';

  interface Props {
    label: string;
    onclose: () => void;
    class?: ClassValue;
    children: Snippet;
  }

  const { label, onclose, class: extra, children }: Props = $props();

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
  {onclose}
  onmousedown={(event) => event.target === event.currentTarget && event.currentTarget.close()}
  class={[
    'flex-col overflow-hidden text-start text-sm whitespace-normal text-ink shadow-float outline-none backdrop:bg-black/40 open:flex',
    extra,
  ]}
>
  <div class="flex min-h-0 grow flex-col">{@render children()}</div>
</dialog>
