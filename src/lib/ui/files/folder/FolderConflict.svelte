<script lang="ts">
  import type { Resolution } from '$lib/workspace/folder/mirror';
  import type { Conflict } from '$lib/workspace/folder/sync-files';
  import Button from '../../kit/Button.svelte';
  import Notice from '../../kit/Notice.svelte';

  const WORDING = {
    clash: {
      text: 'The folder has a different file of this name.',
      resolutions: [
        ['keep-both', 'Keep both'],
        ['use-disk', "Use the folder's"],
      ],
    },
    'deleted-here': {
      text: 'It was deleted or renamed here, and is still on disk.',
      resolutions: [
        ['keep-on-disk', 'Keep on disk'],
        ['delete-on-disk', 'Delete on disk'],
      ],
    },
    'deleted-there': {
      text: 'It is no longer on disk.',
      resolutions: [
        ['write-again', 'Write it again'],
        ['delete-here', 'Delete here too'],
      ],
    },
  } as const;

  const { conflict, onresolve }: { conflict: Conflict; onresolve: (resolution: Resolution) => void } =
    $props();
</script>

{#if conflict.kind === 'failed'}
  <Notice kind="error" title="{conflict.path} is not mirrored">{conflict.message}</Notice>
{:else}
  {const { text, resolutions } = $derived(WORDING[conflict.kind])}
  <Notice kind="warning" title={conflict.path}>
    {text}
    {#snippet actions()}
      {#each resolutions as [resolution, label] (resolution)}
        <Button size="sm" onclick={() => onresolve(resolution)}>{label}</Button>
      {/each}
    {/snippet}
  </Notice>
{/if}
