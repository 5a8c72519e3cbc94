<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';

  const KINDS = {
    info: { icon: Info, fill: 'bg-soft', tint: 'text-accent' },
    warning: { icon: TriangleAlert, fill: 'bg-warning-soft', tint: 'text-warning' },
    error: { icon: CircleAlert, fill: 'bg-danger-soft', tint: 'text-danger' },
  };

  interface Props {
    kind?: keyof typeof KINDS;
    title?: string;
    /** Spans the window, above the panes. */
    banner?: boolean;
    class?: ClassValue;
    children?: Snippet;
    actions?: Snippet;
  }

  const { kind = 'info', title, banner = false, class: extra, children, actions }: Props = $props();
  const look = $derived(KINDS[kind]);
</script>

<div
  role={kind === 'info' ? 'status' : 'alert'}
  class={[
    'flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5 text-sm',
    banner ? 'border-b' : 'rounded-xl',
    look.fill,
    extra,
  ]}
>
  <div class="flex min-w-0 grow basis-64 gap-2.5">
    <look.icon class="mt-0.5 {look.tint}" />
    <div class="min-w-0 grow wrap-anywhere">
      {#if title}<p class="font-medium">{title}</p>{/if}
      {@render children?.()}
    </div>
  </div>
  {#if actions}<div class="ms-auto flex flex-wrap gap-2">{@render actions()}</div>{/if}
</div>
