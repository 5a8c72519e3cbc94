<!-- @component A file that a reply delivers. Pressing it opens the canvas. A new Markdown file also shows its text, or only its start while the canvas shows it. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Play from '@lucide/svelte/icons/play';
  import { fileKindOf } from '$lib/domain/file-kinds';
  import { baseName } from '$lib/domain/paths';
  import type { DeliveredFile } from '$lib/workspace/delivered-files';
  import { downloadFile } from '../files/file-actions';
  import { fileIcon } from '../files/file-icon';
  import Button from '../kit/Button.svelte';
  import { formatBytes } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import { phone } from '../kit/media';
  import { attempt } from '../kit/toast';
  import type { ConversationView } from '../state/view.svelte';
  import MarkdownExcerpt from './MarkdownExcerpt.svelte';

  const { view, file, isNew, changedSince }: DeliveredFile & { view: ConversationView } = $props();

  const kind = $derived(fileKindOf(file));
  const Icon = $derived(fileIcon(file));
  const name = $derived(baseName(file.path));
  const folder = $derived(file.path.slice(0, -name.length));
  const details = $derived(
    [kind?.name ?? 'File', formatBytes(file.revision.size), changedSince && 'changed since', folder].filter(
      Boolean,
    ),
  );
  const showsText = $derived(isNew && kind?.id === 'markdown' && !file.revision.binary);
  // A phone never shows the canvas beside the chat.
  const isInCanvas = $derived(view.canvasOpen && !phone.current && view.canvas?.id === file.id);

  /** The active canvas stays as the user left it, in its editor or its preview. */
  function show(): void {
    if (view.canvas?.id === file.id && !view.shownChange) view.canvasOpen = true;
    else view.showFile(file.id);
  }
</script>

<li class={['overflow-hidden rounded-xl border', showsText && 'col-span-full']}>
  <div class="relative flex items-center gap-3 py-2 ps-3 pe-2 transition-colors hover:bg-bubble">
    <Icon size={20} class="shrink-0 text-accent" />
    <div class="min-w-0 grow">
      <button
        type="button"
        class="open block max-w-full truncate font-medium outline-none"
        aria-label="Show {file.path}"
        title={file.path}
        onclick={show}
      >
        {name}
      </button>
      <div class="truncate text-xs text-muted">{details.join(' · ')}</div>
    </div>
    <div class="relative flex items-center gap-1">
      {#if showsText}<Button size="sm" onclick={() => view.showFile(file.id)}>View</Button>{/if}
      <!-- A wider screen shows the canvas beside the chat, with a button of its own. -->
      {#if kind?.page && phone.current}
        <Button size="sm" icon={Play} onclick={() => view.showFile(file.id, undefined, true)}>
          Run page
        </Button>
      {/if}
      <IconButton
        icon={Download}
        label="Download {file.path}"
        onclick={() => attempt(() => downloadFile(view.session.workspace, file))}
      />
    </div>
  </div>
  {#if showsText}<MarkdownExcerpt {view} {file} brief={isInCanvas} />{/if}
</li>

<style>
  /* The button covers the whole card, beneath the other controls. */
  .open::after {
    content: '';
    position: absolute;
    inset: 0;
    border-radius: var(--radius-xl);
  }

  .open:focus-visible::after {
    outline: 2px solid var(--color-accent);
    outline-offset: -2px;
  }
</style>
