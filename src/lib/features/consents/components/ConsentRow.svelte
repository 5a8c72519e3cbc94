<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatRelativeTime } from '$lib/ui/kit/format';
  import { attempt } from '$lib/ui/kit/toast';
  import Addresses from '$lib/ui/preview/Addresses.svelte';
  import type { Row } from './groups';

  const { row }: { row: Row } = $props();

  const details = $derived([row.place, row.time && formatRelativeTime(row.time)].filter(Boolean).join(' · '));

  const revoke = (): unknown => attempt(() => row.revoke());
</script>

<li class="flex items-center gap-4 py-2">
  <div class="min-w-0 grow wrap-anywhere">
    <p>
      <a class="font-medium hover:underline" href={row.href}><bdi>{row.name}</bdi></a>
      {row.allows}
    </p>
    {#if details}<p class="text-xs text-muted">{details}</p>{/if}
    {#if row.note}<p class="text-xs text-muted">{row.note}</p>{/if}
    <div class="text-xs"><Addresses addresses={row.addresses ?? []} open={row.narrowed} /></div>
  </div>
  <Button size="sm" aria-label="Revoke: {row.name} {row.allows}" onclick={revoke}>Revoke</Button>
</li>
