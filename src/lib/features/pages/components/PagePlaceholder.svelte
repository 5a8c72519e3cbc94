<!-- @component Stands in for a page that has not started, is being built, or could not be shown. -->
<script lang="ts">
  import AppWindow from '@lucide/svelte/icons/app-window';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Play from '@lucide/svelte/icons/play';
  import { baseName } from '$lib/domain/paths';
  import { engineDownloads } from '$lib/engines/store';
  import { ENGINES, type EngineId } from '$lib/engines/table';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import type { ShownPage } from './shown-page.svelte';

  const { page }: { page: ShownPage } = $props();

  const downloads = $derived(
    Object.entries($engineDownloads).flatMap(([id, download]) =>
      download?.share === undefined ? [] : [{ name: ENGINES[id as EngineId].name, share: download.share }],
    ),
  );
</script>

{#if page.awaitsRun || page.status.failure || page.status.building}
  <div class="absolute inset-0 flex overflow-y-auto [@media(height<500px)]:*:py-2">
    {#if page.awaitsRun}
      <EmptyState icon={AppWindow} title="{baseName(page.path)} is ready to run">
        <p class="text-balance">It runs in a sandbox, and asks before it uses the network.</p>
        {#snippet actions()}
          <Button
            variant="primary"
            class="px-4!"
            icon={Play}
            onclick={(event) => page.run(event.currentTarget)}
          >
            Run page
          </Button>
        {/snippet}
      </EmptyState>
    {:else if page.status.failure}
      <EmptyState icon={CircleAlert} title="The page is not running">
        <p role="alert">{page.status.failure}</p>
        {#snippet actions()}<Button onclick={() => page.restart()}>Try again</Button>{/snippet}
      </EmptyState>
    {:else if downloads.length > 0}
      <div class="m-auto w-full max-w-xs space-y-3 p-6">
        <p class="font-medium">Downloading what this page needs</p>
        {#each downloads as { name, share } (name)}
          <div class="space-y-1.5">
            <p class="text-xs">{name}</p>
            <Progress label={name} value={share} />
          </div>
        {/each}
        <p class="text-xs text-muted">Easel keeps it, so the page then works offline.</p>
      </div>
    {:else}
      <div class="m-auto text-muted transition-opacity delay-500 starting:opacity-0">
        <Spinner label="Building the page" />
      </div>
    {/if}
  </div>
{/if}
