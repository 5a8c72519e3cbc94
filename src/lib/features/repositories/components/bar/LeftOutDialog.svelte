<script lang="ts">
  import type { BaseFile } from '$lib/domain/checkout';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import LeftOutList from './LeftOutList.svelte';

  const { name, files, onclose }: { name: string; files: BaseFile[]; onclose: () => void } = $props();
</script>

<Dialog
  title="Left out of {name}"
  description="These are not in the workspace. A commit or a patch leaves them as they are."
  {onclose}
>
  <LeftOutList {files} />
</Dialog>
