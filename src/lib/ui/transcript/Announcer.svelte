<!-- @component Lets a screen reader hear a reply once, when it ends. -->
<script lang="ts">
  import { untrack } from 'svelte';

  const { running, text }: { running: boolean; text: () => string } = $props();

  let wasRunning = false;
  let spoken = $state('');

  $effect(() => {
    const reply = wasRunning && !running ? untrack(text) : '';
    wasRunning = running;
    const { ariaNotify } = document as { ariaNotify?: (text: string) => void };
    if (!ariaNotify) spoken = reply;
    else if (reply) ariaNotify.call(document, reply);
  });
</script>

<div class="sr-only" aria-live="polite">{spoken}</div>
