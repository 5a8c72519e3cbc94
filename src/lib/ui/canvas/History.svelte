<!-- @component The file's name, which opens the list of every canvas of the conversation. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Plus from '@lucide/svelte/icons/plus';
  import type { WorkspaceFile } from '$lib/domain/files';
  import Button from '../kit/Button.svelte';
  import { formatCount, formatRelativeTime } from '../kit/format';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import type { ConversationView } from '../state/view.svelte';
  import { askForCanvas, fileItems } from './commands';

  const { view }: { view: ConversationView } = $props();

  let open = $state(false);
  const name = $derived(view.canvas?.path ?? 'Canvas');

  function entry({ id, path, revision }: WorkspaceFile): MenuItem {
    return {
      label: path,
      hint: `${formatCount(view.session.workspace.revisions(id).length, 'revision')} · ${formatRelativeTime(revision.time)}`,
      radio: true,
      checked: id === view.canvas?.id,
      onselect: () => view.openInCanvas(id),
    };
  }

  function items(): MenuItem[] {
    const opened = new Set([view.meta.canvas, ...(view.meta.canvases ?? [])]);
    const files = view.files
      .filter(({ id }) => opened.has(id))
      .sort((a, b) => b.revision.time - a.revision.time);
    return [
      files.length > 0 && { heading: 'Canvas history' },
      ...files.map(entry),
      { label: 'New canvas', icon: Plus, onselect: () => askForCanvas(view.session) },
      ...(view.canvas ? [{ separator: true } as const, ...fileItems(view, view.canvas)] : []),
    ];
  }
</script>

<Menu label="Canvas history" align="start" items={open ? items() : []} bind:open>
  {#snippet trigger(props)}
    <Button
      variant="ghost"
      class="min-w-0 shrink! px-2!"
      aria-label="{name}, Canvas history"
      title={name}
      {...props}
    >
      <span class="truncate font-semibold text-ink">{name}</span>
      <ChevronDown size={14} />
    </Button>
  {/snippet}
</Menu>
