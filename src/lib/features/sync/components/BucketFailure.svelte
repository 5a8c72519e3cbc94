<script lang="ts">
  import { CorsError } from '$lib/sync/bucket/bucket';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import CorsRule from './CorsRule.svelte';

  const { message, cause }: { message: string; cause: unknown } = $props();
</script>

<Notice kind="error">{message}</Notice>
{#if cause instanceof CorsError}<CorsRule />{/if}
