<script lang="ts">
  import Share from '@lucide/svelte/icons/share';
  import { untrack } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { PageProps } from '../../pages/components/slots';
  import { watchPreview } from '../seen-files';
  import { offerExport } from './offer-export';

  const { source, text, live }: PageProps = $props();

  $effect(() => untrack(() => watchPreview(source, live)));

  const start = (): Promise<void> =>
    offerExport({ source, text, wanted: [...live.state.value.wanted.keys()] });
</script>

<Button size="sm" variant="ghost" icon={Share} title="Export" onclick={() => attempt(start)}>
  <span class="@max-md:sr-only">Export</span>
</Button>
