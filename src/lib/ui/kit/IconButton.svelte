<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { ComponentProps } from 'svelte';
  import Button from './Button.svelte';

  interface Props extends Omit<ComponentProps<typeof Button>, 'children'> {
    icon: LucideIcon;
    /** The accessible name and the tooltip. */
    label: string;
    pressed?: boolean;
  }

  const { label, pressed, variant = 'ghost', class: extra, ...rest }: Props = $props();
</script>

<Button
  {variant}
  aria-label={label}
  title={label}
  aria-pressed={pressed}
  class={['aspect-square px-0!', extra]}
  {...rest}
/>
