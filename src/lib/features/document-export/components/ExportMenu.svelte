<script lang="ts">
  import Share from '@lucide/svelte/icons/share';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { FORMATS } from '../formats';
  import { exportsOf } from './export-job.svelte';

  const { open }: { open: OpenFile } = $props();

  const items = FORMATS.map((format) => ({
    label: format.label,
    onselect: () => exportsOf(open.view).start(open.file, format),
  }));
</script>

<Menu label="Export" icon={Share} {items} />
