<script lang="ts">
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import type { PullRequest } from '$lib/domain/checkout';
  import Button from '$lib/ui/kit/Button.svelte';

  const { request }: { request: PullRequest } = $props();
  // The address is stored data, which may come from someone else's backup.
  const href = $derived(/^https?:\/\//i.test(request.url) ? request.url : undefined);
</script>

<Button
  size="sm"
  icon={GitPullRequest}
  {href}
  title={href}
  disabled={!href}
  target="_blank"
  rel="noopener noreferrer"
>
  Pull request #{request.number}
</Button>
