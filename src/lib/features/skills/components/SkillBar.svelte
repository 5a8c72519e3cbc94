<!-- @component Offers to install the SKILL.md that is open in the canvas. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Bar from '$lib/ui/canvas/Bar.svelte';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { choiceIn } from '$lib/ui/profiles/conversation-plugins';
  import { readWorkspacePack } from '../skill-pack';
  import { offerToInstall } from './skill-actions';

  const { open }: { open: OpenFile } = $props();
  const { view } = $derived(open);
  const installing = new Job();

  async function install(): Promise<void> {
    const pack = await readWorkspacePack(view.session.workspace, open.file.path);
    await offerToInstall(view.app, pack, choiceIn(view));
  }
</script>

<Bar warning={!!installing.error}>
  <p role="status" class="grow basis-48 wrap-anywhere">
    {installing.error ?? 'Install this skill to use it in any conversation.'}
  </p>
  {#snippet actions()}
    <Button size="sm" icon={BookOpen} onclick={() => installing.run(install)}>Install skill</Button>
  {/snippet}
</Bar>
