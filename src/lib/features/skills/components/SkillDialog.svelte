<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import type { Skill } from '$lib/domain/plugins';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import type { SkillPack } from '../skill-pack';
  import { readInstalledPack, removeSkill } from '../skills';
  import PackContents from './PackContents.svelte';

  interface Props {
    skill: Skill;
    onedit?: (pack: SkillPack) => unknown;
    onclose: () => void;
  }

  const { skill, onedit, onclose }: Props = $props();
  const app = getApp();
  const loading = $derived(readInstalledPack(app, skill));

  async function remove(): Promise<void> {
    const message = 'It leaves every conversation. Files that it copied into them stay.';
    if (await confirm({ title: `Remove “${skill.name}”?`, message, action: 'Remove', danger: true }))
      await removeSkill(app, skill);
  }
</script>

<Dialog title={skill.name} size="lg" {onclose}>
  {#await loading}
    <Spinner label="Loading" />
  {:then pack}
    <PackContents {pack} />
  {:catch error}
    <Notice kind="error">{messageOf(error)}</Notice>
  {/await}
  {#snippet footer()}
    <Button variant="ghost" class="me-auto text-danger!" onclick={() => attempt(remove)}>Remove</Button>
    {#if onedit}<Button onclick={() => attempt(async () => onedit(await loading))}>
        Edit in the canvas
      </Button>{/if}
    <Button variant="primary" onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
