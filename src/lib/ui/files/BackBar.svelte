<!-- @component The header of a page in the file browser. It takes the focus, as the button that led here is gone. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import IconButton from '../kit/IconButton.svelte';

  interface Props {
    title: string;
    detail: string;
    back?: string;
    onback: () => void;
    children?: Snippet;
  }

  const { title, detail, back = 'All files', onback, children }: Props = $props();
  let button: HTMLElement | undefined;

  export function focus(): void {
    button?.focus();
  }
</script>

<div class="flex shrink-0 items-center gap-2 border-b p-2">
  <IconButton
    icon={ArrowLeft}
    label={back}
    onclick={onback}
    {@attach (element: HTMLElement) => (button = element).focus()}
  />
  <div class="min-w-0 grow">
    <h3 class="truncate font-medium">{title}</h3>
    <p class="truncate text-xs text-muted">{detail}</p>
  </div>
  {@render children?.()}
</div>
