<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { ASK_ABOUT_SELECTION } from '../definitions';
  import { askAgent } from './ai-actions';

  const { open }: { open: OpenFile } = $props();
</script>

{#if open.selection}
  <Button
    icon={Sparkles}
    class="absolute end-4 bottom-3 animate-appear shadow-float *:text-accent"
    onclick={() => attempt(() => askAgent(open, ASK_ABOUT_SELECTION))}
  >
    {ASK_ABOUT_SELECTION.label}
  </Button>
{/if}
