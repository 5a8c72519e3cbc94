<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';
  import type { ToastOptions } from './toast';

  const { attempt }: { attempt: (action: () => unknown) => Promise<void> } = $props();

  type Toast = ToastOptions & { message: string };

  const MOST_SHOWN = 3;
  const SHOWN_MS = 7000;

  let toasts = $state.raw<Toast[]>([]);
  let region: HTMLElement;

  export function add(message: string, options: ToastOptions): void {
    const toast = { message, ...options };
    const others = toasts.filter((other) => (other.topic ?? other.message) !== (toast.topic ?? message));
    toasts = [...others, toast].slice(-MOST_SHOWN);
    surface();
    if (toast.kind !== 'error') expire(toast);
  }

  /** Everything outside the top modal dialog is inert, so the toasts stay inside it for as long as it is there. */
  function surface(): void {
    const modal = [...document.querySelectorAll(':modal')].at(-1);
    (modal ?? document.body).append(region);
    region.showPopover();
    modal?.addEventListener('unmount', surface, { once: true });
  }

  function expire(toast: Toast): void {
    setTimeout(() => (region.matches(':hover, :focus-within') ? expire(toast) : dismiss(toast)), SHOWN_MS);
  }

  function act(toast: Toast, action: () => unknown): void {
    dismiss(toast);
    void attempt(action);
  }

  function dismiss(toast: Toast): void {
    toasts = toasts.filter((other) => other !== toast);
  }
</script>

<div
  bind:this={region}
  popover="manual"
  class="top-14 bottom-auto mx-auto w-max max-w-[min(32rem,100vw-1.5rem)] space-y-2 overflow-visible bg-transparent text-ink"
>
  {#each toasts as toast (toast)}
    {const { action } = toast}
    <div
      {@attach () => toast.watch?.(() => dismiss(toast))}
      role="alert"
      class="flex animate-appear items-center gap-2 rounded-xl border bg-raised py-1.5 ps-3.5 pe-1.5 shadow-float"
    >
      {#if toast.kind === 'error'}<CircleAlert class="text-danger" />{/if}
      <p class="grow py-1 wrap-anywhere">{toast.message}</p>
      {#if action}
        <Button size="sm" onclick={() => act(toast, action.onselect)}>
          {action.label}
        </Button>
      {/if}
      <IconButton icon={X} size="sm" label="Close notification" onclick={() => dismiss(toast)} />
    </div>
  {/each}
</div>
