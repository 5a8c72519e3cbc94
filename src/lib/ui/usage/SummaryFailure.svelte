<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { SummaryFailedEvent } from '$lib/domain/conversation/events';
  import Line from '../conversation/Line.svelte';

  const { event }: { event: SummaryFailedEvent } = $props();
</script>

<div class="my-1">
  <Line icon={TriangleAlert} label="The window is nearly full, and compacting failed">
    <p class="wrap-anywhere text-muted">{event.message}</p>
  </Line>
</div>
