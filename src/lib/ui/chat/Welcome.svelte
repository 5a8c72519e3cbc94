<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Cpu from '@lucide/svelte/icons/cpu';
  import FileCode from '@lucide/svelte/icons/file-code';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Plug from '@lucide/svelte/icons/plug';
  import Upload from '@lucide/svelte/icons/upload';
  import { profileOf } from '$lib/agent/model-choice';
  import type { Session } from '$lib/workspace/session';
  import Lazy from '../kit/Lazy.svelte';
  import { attempt } from '../kit/toast';
  import { getApp } from '../state/app-context';
  import { getShell } from '../state/shell.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session }: { session: Session } = $props();
  const view = $derived(viewOf(session));
  const { rows } = getApp().list;
  const shell = getShell();
  const card =
    'flex w-full items-center gap-3 rounded-xl border px-3.5 py-3 text-start transition-colors hover:bg-hover';
</script>

{#snippet offer(Icon: LucideIcon, title: string, detail: string)}
  <Icon size={20} class="shrink-0 text-accent" />
  <span><span class="block font-medium">{title}</span><span class="text-xs text-muted">{detail}</span></span>
{/snippet}

<div class="flex grow flex-col overflow-y-auto p-4">
  <div class="m-auto w-full max-w-sm">
    <h2 class="text-center text-2xl font-semibold tracking-tight">
      {view.model ? 'What shall we make?' : 'Welcome to Easel'}
    </h2>
    <p class="mt-2 mb-6 text-center text-balance text-muted">
      {view.model
        ? 'Ask a question, or ask for a script or a document and edit it together.'
        : 'Work with AI agents beside a canvas. Your conversations and files are stored in this browser.'}
    </p>
    <div class="grid gap-2">
      {#if !view.model && profileOf(view.meta, view.settings).model}
        <Lazy load={() => import('../profiles/MissingModelNotice.svelte')} props={{ view }} quiet />
      {/if}
      {#if !view.model}
        <a href="#/connect" class={card} aria-label="Connect a model">
          {@render offer(Plug, 'Connect a model', 'With your own API key, or a local server')}
        </a>
        <a href="#/connect?preset=device" class={card} aria-label="Run on this device">
          {@render offer(Cpu, 'Run on this device', 'A small model, with no key and no server')}
        </a>
      {/if}
      {#if !view.canvas}
        <button
          class={card}
          aria-label="New canvas"
          onclick={() => attempt(() => view.newCanvas('', 'python'))}
        >
          {@render offer(
            FileCode,
            'New canvas',
            'Write and run Python, JavaScript or Bash, with or without a model',
          )}
        </button>
      {/if}
      {#if view.files.length === 0}
        <button class={card} aria-label="Open a repository" onclick={() => (shell.overlay = 'repository')}>
          {@render offer(GitBranch, 'Open a repository', 'From GitHub or Gitea, or a folder or a zip')}
        </button>
      {/if}
      {#if !view.model || $rows?.length === 0}
        <a href="#/import" class={card} aria-label="Import history">
          {@render offer(Upload, 'Import history', 'From ChatGPT, Claude and others, or a backup')}
        </a>
      {/if}
    </div>
  </div>
</div>
