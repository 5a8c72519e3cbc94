<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import type { SkillPack } from '../skill-pack';
  import PackContents from './PackContents.svelte';

  interface Props {
    pack: SkillPack;
    replaces: boolean;
    onanswer: (install?: boolean) => void;
  }

  const { pack, replaces, onanswer }: Props = $props();
</script>

<Dialog title="Install {pack.name}?" size="lg" onclose={() => onanswer()}>
  <PackContents {pack} />
  {#if pack.warning}<Notice kind="warning" class="mt-3">{pack.warning}</Notice>{/if}
  {#if replaces}<Notice class="mt-3">This replaces the installed skill of the same name.</Notice>{/if}
  {#snippet footer()}
    <p class="grow self-center text-xs text-muted phone:basis-full">
      The agent follows what a skill says. Read it before you install it.
    </p>
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant="primary" onclick={() => onanswer(true)}>{replaces ? 'Replace' : 'Install'}</Button>
  {/snippet}
</Dialog>
