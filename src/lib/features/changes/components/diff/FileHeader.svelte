<!-- @component The line with a file's name, which stays in view while its diff scrolls. -->
<script lang="ts" generics="File extends DiffFile">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { Snippet } from 'svelte';
  import { baseName } from '$lib/domain/paths';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { DiffFile } from '../../diff-file';
  import type { DiffActions } from './actions';
  import Counts from './Counts.svelte';
  import KindIcon from './KindIcon.svelte';
  import type { LineCount } from './line-counts.svelte';

  interface Props {
    file: File;
    count?: LineCount;
    isOpen: boolean;
    ontoggle: () => void;
    actions?: DiffActions<File>;
    control?: Snippet<[File]>;
  }

  const { file, count, isOpen, ontoggle, actions, control }: Props = $props();

  const name = $derived(baseName(file.path));
  const present = $derived(actions?.presentHash(file));
  const isReverted = $derived(!file.movedFrom && present === (file.before ? file.before.hash : null));
</script>

<div class="sticky top-0 z-10 flex min-h-10 items-center gap-1 border-b bg-raised px-2">
  {#if control}<div class="shrink-0 ps-1.5 touch:ps-0">{@render control(file)}</div>{/if}
  <h3 class="min-w-0 grow">
    <button
      type="button"
      aria-expanded={isOpen}
      onclick={ontoggle}
      class="flex min-h-9 w-full items-center gap-2 rounded-lg px-1 py-1 text-start -outline-offset-2 touch:min-h-11"
    >
      <ChevronRight class={['text-muted transition-transform', isOpen && 'rotate-90']} />
      <KindIcon {file} />
      <span class="min-w-0 wrap-anywhere">
        <span class="text-muted">{file.path.slice(0, -name.length)}</span><span
          class="inline-block font-medium"
        >
          {name}
        </span>
        {#if file.movedFrom}<span class="block text-xs text-muted">Moved from {file.movedFrom}</span>{/if}
        {#if file.apart}<span class="block text-xs text-muted">{file.apart}</span>{/if}
      </span>
      <Counts {count} />
    </button>
  </h3>
  {#if actions?.open && present}
    <IconButton icon={SquarePen} size="sm" label="Open file" onclick={() => actions.open?.(file)} />
  {/if}
  {#if isReverted}
    <Chip>Reverted</Chip>
  {:else if file.after && present === null}
    <Chip>Deleted since</Chip>
  {:else if actions?.revert}
    <Button
      variant="ghost"
      size="sm"
      icon={Undo2}
      aria-label="Revert file"
      onclick={() => actions.revert?.(file)}
    >
      <span class="phone:hidden">Revert file</span>
    </Button>
  {/if}
</div>
