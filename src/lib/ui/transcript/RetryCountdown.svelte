<script lang="ts">
  import Notice from '../kit/Notice.svelte';

  const { at, reason }: { at: number; reason: string } = $props();

  let now = $state(Date.now());

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), 250);
    return () => clearInterval(timer);
  });
</script>

<Notice kind="warning" class="my-2">
  {reason}
  <span class="font-medium tabular-nums" aria-live="off">
    Trying again in {Math.max(1, Math.ceil((at - now) / 1000))} s.
  </span>
</Notice>
