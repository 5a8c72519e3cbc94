<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import FileBrowser from '$lib/ui/files/FileBrowser.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Slot from '$lib/ui/Slot.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { Workspace } from '$lib/workspace/files/workspace';

  const { id }: { id: string } = $props();

  const app = getApp();
  const opening = app.sessions
    .openVolume(untrack(() => id))
    .then(({ value, release }) => ({ workspace: new Workspace(value), release }));

  onDestroy(async () => {
    const opened = await opening.catch(() => undefined);
    opened?.workspace.close();
    opened?.release();
  });
</script>

<p class="px-4 pt-2 text-muted">Every conversation in the project sees these under <code>project/</code>.</p>
{#await opening then { workspace }}
  <FileBrowser {workspace}>
    {#snippet above()}<Slot name="aboveProjectFiles" props={{ app, workspace }} />{/snippet}
  </FileBrowser>
{:catch error}
  <Notice kind="error" title="The files could not be loaded." class="m-4">{messageOf(error)}</Notice>
{/await}
