<script lang="ts">
  import Notice from '$lib/ui/kit/Notice.svelte';

  const { until }: { until?: number } = $props();
</script>

{#if until}
  <Notice class="basis-full">
    The host’s rate limit is reached. Easel goes on at {new Date(until).toLocaleTimeString()}.
  </Notice>
{/if}
