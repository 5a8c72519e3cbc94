<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { writeClipboard } from './clipboard';
  import IconButton from './IconButton.svelte';
  import { attempt } from './toast';

  interface Props {
    text: string | (() => string | Promise<string>);
    /** The same as rich text, for programs that take it. */
    html?: () => Promise<string>;
    label?: string;
    size?: 'sm' | 'md';
  }

  const CONFIRMED_MS = 1500;

  const { text, html, label = 'Copy', size = 'sm' }: Props = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    const plain = typeof text === 'string' ? text : await text();
    const writing = navigator.clipboard.writeText(plain);
    // The plain text is there at once, and stays if the rich text, which may wait for pictures, cannot follow.
    const [, rich] = await Promise.allSettled([writing, html ? writeClipboard(plain, html()) : writing]);
    if (rich.status === 'rejected') await writing;
    copied = true;
    setTimeout(() => (copied = false), CONFIRMED_MS);
  }
</script>

<span class="relative inline-flex">
  <IconButton icon={copied ? Check : Copy} {label} {size} onclick={() => attempt(copy)} />
  <span class="sr-only" aria-live="polite">{copied ? 'Copied' : ''}</span>
</span>
