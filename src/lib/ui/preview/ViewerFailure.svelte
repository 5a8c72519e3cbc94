<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { canRetry } from './retry';

  const { path, error, retry }: { path: string; error: unknown; retry: () => void } = $props();
</script>

{#snippet tryAgain()}<Button size="sm" onclick={retry}>Try again</Button>{/snippet}

<Notice
  kind="warning"
  class="m-2 shrink-0"
  title="{path} cannot be previewed"
  actions={canRetry(error) ? tryAgain : undefined}
>
  {messageOf(error)}
</Notice>
