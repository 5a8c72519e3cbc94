<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { chooseFiles } from '$lib/ui/files/choose';
  import Button from '$lib/ui/kit/Button.svelte';
  import { chosenFolder } from '../../folders/sources';
  import type { Opening } from './opening.svelte';

  const { opening }: { opening: Opening } = $props();

  async function chooseFolder(): Promise<void> {
    const files = await chooseFiles({ webkitdirectory: true });
    if (files.length > 0) await opening.readFolder(chosenFolder(files));
  }

  async function chooseZip(): Promise<void> {
    const [zip] = await chooseFiles({ accept: '.zip,application/zip', multiple: false });
    if (zip) await opening.readZip(zip);
  }
</script>

<div class="space-y-3 rounded-xl border border-dashed border-edge p-4 text-center">
  <p class="text-muted">
    <span class="touch:hidden">Or drop a folder or a zip here.</span>
    <span class="hidden touch:inline">Or use files that are on this device.</span>
  </p>
  <div class="flex flex-wrap justify-center gap-2">
    <Button icon={FolderOpen} onclick={chooseFolder}>Choose a folder</Button>
    <Button icon={FileArchive} onclick={chooseZip}>Choose a zip</Button>
  </div>
</div>
