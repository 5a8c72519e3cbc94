<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { cancelDownload, engineDownloads, type EngineStatus } from '$lib/engines/store';
  import { ENGINES } from '$lib/engines/table';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';

  const STATES = { stored: 'Stored', partial: 'Partly downloaded', absent: 'Not downloaded' };

  interface Props {
    engine: EngineStatus;
    ondownload(): void;
    onremove(): void;
  }

  const { engine, ondownload, onremove }: Props = $props();
  const { name, purpose } = $derived(ENGINES[engine.id]);
  const { share, error } = $derived($engineDownloads[engine.id] ?? { share: undefined, error: undefined });
  // One button stays in place for all three, so that it keeps the keyboard's focus.
  const action = $derived.by(() => {
    if (share !== undefined) return { label: 'Cancel', run: () => cancelDownload(engine.id) };
    if (engine.state === 'stored') return { label: 'Remove', icon: Trash, run: onremove };
    return { label: 'Download', icon: Download, run: ondownload };
  });
</script>

<li class="flex flex-col gap-2 p-3">
  <div class="flex items-center gap-3">
    <div class="min-w-0 grow">
      <p class="font-medium">{name}</p>
      <p class="text-muted">{purpose}</p>
      <p class="text-xs text-muted tabular-nums">
        {formatBytes(engine.bytes)} ·
        <span class={{ 'text-accent': engine.state === 'stored' }}>
          {share === undefined ? STATES[engine.state] : `Downloading, ${Math.floor(share * 100)}%`}
        </span>
      </p>
    </div>
    <div class="flex shrink-0 gap-2 phone:flex-col">
      {#if engine.state === 'partial' && share === undefined}
        <Button icon={Trash} aria-label="Remove {name}" onclick={onremove}>Remove</Button>
      {/if}
      <Button icon={action.icon} aria-label="{action.label} {name}" onclick={action.run}>
        {action.label}
      </Button>
    </div>
  </div>
  {#if share !== undefined}
    <Progress label="Downloading {name}" value={share} />
  {:else if error && engine.state !== 'stored'}
    <Notice kind="error">{error}</Notice>
  {/if}
</li>
