<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLAnchorAttributes, HTMLAttributes, HTMLButtonAttributes } from 'svelte/elements';
  import Spinner from './Spinner.svelte';

  const VARIANTS = {
    primary: 'bg-accent font-medium text-on-accent hover:bg-accent/90',
    secondary: 'border bg-raised text-ink hover:bg-hover',
    ghost:
      'text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover aria-pressed:bg-hover aria-pressed:text-ink',
    danger: 'bg-danger font-medium text-page hover:bg-danger/90',
  };

  interface Props
    extends
      HTMLAttributes<HTMLElement>,
      Pick<HTMLButtonAttributes, 'type' | 'disabled' | 'form' | 'popovertarget'>,
      Pick<HTMLAnchorAttributes, 'target' | 'rel'> {
    variant?: keyof typeof VARIANTS;
    size?: 'sm' | 'md';
    icon?: LucideIcon;
    href?: string;
    /** Shows a spinner and ignores clicks. */
    busy?: boolean;
  }

  const {
    variant = 'secondary',
    size = 'md',
    icon: Icon,
    href,
    busy = false,
    type = 'button',
    disabled,
    class: extra,
    children,
    ...rest
  }: Props = $props();

  const classes = $derived([
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg text-sm whitespace-nowrap transition-colors',
    'disabled:pointer-events-none disabled:opacity-50 touch:min-h-11 touch:min-w-11',
    size === 'sm' ? 'h-7 px-2' : 'h-8 px-2.5',
    VARIANTS[variant],
    extra,
  ]);
</script>

{#snippet content()}
  {#if busy}<Spinner />{:else if Icon}<Icon />{/if}
  {@render children?.()}
{/snippet}

{#if href}
  <a {href} class={classes} {...rest}>{@render content()}</a>
{:else}
  <button {type} class={classes} disabled={disabled || busy} {...rest}>{@render content()}</button>
{/if}
