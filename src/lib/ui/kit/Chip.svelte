<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  const TONES = {
    neutral: 'bg-hover text-muted',
    accent: 'bg-soft text-accent',
    warning: 'bg-warning-soft text-warning',
    danger: 'bg-danger-soft text-danger',
  };

  interface Props extends HTMLAttributes<HTMLElement> {
    tone?: keyof typeof TONES;
    icon?: LucideIcon;
  }

  const { tone = 'neutral', icon: Icon, class: extra, children, ...rest }: Props = $props();
</script>

<svelte:element
  this={rest.onclick ? 'button' : 'span'}
  {...rest.onclick && { type: 'button' }}
  class={[
    'inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-full px-2 text-xs font-normal',
    TONES[tone],
    extra,
  ]}
  {...rest}
>
  {#if Icon}<Icon size={12} />{/if}
  <span class="truncate">{@render children?.()}</span>
</svelte:element>
