<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { excerpt } from '$lib/base/text';
  import { idleUntil } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';
  import type { ChildLaunch } from '../model';
  import { ChildState } from './child-state.svelte';
  import PushedBranch from './PushedBranch.svelte';

  const { parent, launch }: { parent: Session; launch: ChildLaunch } = $props();

  const STATUSES = {
    running: { label: 'Running', tone: 'accent' },
    asking: { label: 'Needs approval', tone: 'warning' },
    done: { label: 'Finished', tone: 'neutral' },
    failed: { label: 'Failed', tone: 'danger' },
    stopped: { label: 'Stopped', tone: 'neutral' },
    deleted: { label: 'Deleted', tone: 'neutral' },
  } as const;
  const FILES = { isolated: 'Isolated copy', shared: 'Shared files', repository: 'Repository' };

  const app = getApp();
  const { states } = app.runs;
  const child = new ChildState();
  const id = $derived(launch.child);
  const run = $derived($states.get(id));
  const status = $derived(run ? (run.approval ? 'asking' : 'running') : child.outcome?.status);
  const title = $derived(child.title ?? launch.title);
  const files = $derived(child.session?.conversation.meta.value.files?.source ?? FILES[launch.workspace]);
  const detail = $derived(excerpt(run ? (run.activity ?? '') : (child.outcome?.answer ?? ''), 200));

  $effect(() => child.follow(app, id, parent));
</script>

<section
  aria-label="Child conversation: {title}"
  class="flex flex-wrap items-center gap-x-3 gap-y-2 rounded-xl border px-3 py-2.5"
>
  <div class="flex min-w-0 grow basis-56 gap-2">
    <span class="mt-0.5 shrink-0 text-accent">
      {#if status === 'running'}<Spinner />{:else}<CornerDownRight />{/if}
    </span>
    <div class="min-w-0">
      <div class="flex items-center gap-2">
        {#if status === 'deleted'}
          <span class="truncate font-semibold text-muted" dir="auto">{title}</span>
        {:else}
          <a href="#/c/{id}" class="truncate font-semibold hover:underline touch:-my-3 touch:py-3" dir="auto">
            {title}
          </a>
        {/if}
        {#if status}<Chip tone={STATUSES[status].tone}>{STATUSES[status].label}</Chip>{/if}
      </div>
      {#if detail}<p class="truncate text-muted" dir="auto">{detail}</p>{/if}
      <p class="truncate text-xs text-muted">
        {files}{child.changed.length > 0 ? ` · ${formatCount(child.changed.length, 'file')} changed` : ''}
      </p>
    </div>
  </div>
  {#if run}
    <Button size="sm" icon={Square} aria-label="Stop {title}" onclick={() => app.runs.stop(id)}>Stop</Button>
  {:else if child.session}
    {const session = $derived(child.session)}
    {#if status === 'stopped' || status === 'failed'}
      <Button
        size="sm"
        icon={Play}
        aria-label="Continue {title}"
        onclick={() => attempt(() => idleUntil(app.runs.request(session, { kind: 'resume' })))}
      >
        Continue
      </Button>
    {/if}
    {#if child.hasPending && launch.workspace !== 'shared'}
      <Button
        size="sm"
        icon={FileDiff}
        onclick={() =>
          viewOf(parent, app).openPanel(() => import('./ChangesDialog.svelte'), { reviewed: id })}
      >
        Review changes
      </Button>
    {/if}
  {/if}
  {#if child.session && child.tree}<PushedBranch session={child.session} tree={child.tree} />{/if}
</section>
