<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';

  const { path, reason, retry }: { path: string; reason: string; retry: () => void } = $props();
</script>

<Notice kind="warning" class="m-2 shrink-0" title="{path} cannot be previewed">
  {reason}
  {#snippet actions()}<Button size="sm" onclick={retry}>Try again</Button>{/snippet}
</Notice>
