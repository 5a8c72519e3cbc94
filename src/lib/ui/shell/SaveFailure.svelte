<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { writeUnsavedWork } from '$lib/backup/unsaved-work/write';
  import type { SaveState } from '$lib/store/store';
  import Button from '../kit/Button.svelte';
  import { download } from '../kit/download';
  import Notice from '../kit/Notice.svelte';
  import { attempt, toast } from '../kit/toast';
  import { getApp } from '../state/app-context';
  import { applyUpdate } from './updates';

  const { failure }: { failure: Extract<SaveState, { status: 'failed' }> } = $props();
  const { store } = getApp();

  const EXPLANATIONS = {
    full: {
      title: 'Storage is full.',
      advice:
        'Your latest work is held in this tab, and is saved as soon as there is room. Delete conversations that you no longer need, or free some disk space.',
    },
    'newer-format': {
      title: 'A newer version of Easel has opened your data.',
      advice: 'This tab has stopped saving, so that it cannot damage it. Reload to go on.',
    },
    other: {
      title: 'Your latest work could not be saved.',
      advice: 'It is held in this tab, and Easel keeps trying.',
    },
  };
  const { title, advice } = $derived(EXPLANATIONS[failure.cause]);

  async function rescue(): Promise<void> {
    const warn = (): void =>
      void toast('Your keys could not be read, so any that this file quotes are still in it.');
    download('easel-unsaved-work.json', await writeUnsavedWork(store, warn));
  }
</script>

<Notice kind="error" {title} banner>
  {advice}
  {#if failure.cause === 'other'}The browser said: {failure.message}{/if}
  {#snippet actions()}
    <Button icon={Download} onclick={() => attempt(rescue)}>Download unsaved work</Button>
    {#if failure.cause === 'newer-format'}<Button variant="primary" onclick={applyUpdate}>Reload</Button>{/if}
  {/snippet}
</Notice>
