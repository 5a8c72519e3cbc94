<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { ASK_ABOUT_SELECTION } from '../definitions';
  import { askAgent } from './ai-actions';

  const { open }: { open: OpenFile } = $props();
</script>

<Button
  variant="ghost"
  size="sm"
  icon={Sparkles}
  class="text-ink! [&>svg]:text-accent"
  aria-label={ASK_ABOUT_SELECTION.label}
  title={ASK_ABOUT_SELECTION.label}
  onclick={() => attempt(() => askAgent(open, ASK_ABOUT_SELECTION))}
>
  <span>Ask <span class="@max-2xl:hidden">about selection</span></span>
</Button>
