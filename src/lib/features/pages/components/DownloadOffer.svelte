<!-- @component A file that the page wants to save. Only a click outside the page is certain to be the user's. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import Button from '$lib/ui/kit/Button.svelte';
  import { download } from '$lib/ui/kit/download';
  import { formatBytes } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';

  const { file, onclose }: { file: File; onclose: () => void } = $props();

  function save(): void {
    download(file.name, file);
    onclose();
  }
</script>

<Notice class="m-2">
  This page offers <b class="font-medium">{file.name}</b> ({formatBytes(file.size)}).
  {#snippet actions()}
    <Button size="sm" variant="primary" icon={Download} onclick={save}>Save file</Button>
    <IconButton size="sm" icon={X} label="Dismiss" onclick={onclose} />
  {/snippet}
</Notice>
