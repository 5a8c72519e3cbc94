<script lang="ts">
  import Share from '@lucide/svelte/icons/share';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { offerExport } from './offer-export';

  const { open }: { open: OpenFile } = $props();
</script>

<IconButton
  icon={Share}
  label="Export"
  onclick={() => attempt(() => offerExport({ source: { workspace: open.workspace, id: open.id } }))}
/>
