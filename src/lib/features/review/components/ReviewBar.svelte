<!-- @component Marks the agent's changes in the editor, and counts them in a bar with the actions for all of them. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { tick, untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import Bar from '$lib/ui/canvas/Bar.svelte';
  import { undoManager } from '$lib/ui/canvas/editor/undo';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { EditorReview } from './editor/editor-review';
  import type { Verdict } from './editor/widgets';
  import { FileReview } from '../file-review';

  const props: { open: OpenFile } = $props();

  const open = $derived(props.open);
  const reviews = $derived.by(() => {
    const { editor, canvas, workspace, id } = open;
    if (!editor || !canvas) return undefined;
    const [history] = editor.state.facet(undoManager);
    const file = new FileReview(workspace, id, canvas, history);
    const shown = new EditorReview(file, editor, {
      onVerdict: (verdict, change) => void attempt(() => decide(verdict, change)),
      onError: (error) => toast(`Some of the agent’s changes cannot be shown. ${messageOf(error)}`),
    });
    return { editor, history, file, shown };
  });
  const count = $derived(reviews?.shown.count);

  $effect(() => {
    const shown = reviews?.shown;
    return untrack(() => shown?.start());
  });

  /** For one change, or for all. */
  async function decide(verdict: Verdict, id?: string): Promise<void> {
    if (!reviews) return;
    const { editor, history, file, shown } = reviews;
    // The focus would bring up a touch screen's keyboard.
    const takesFocus = open.mode === 'editor' && !matchMedia('(pointer: coarse)').matches;
    if (id && takesFocus) shown.select(id);
    if (takesFocus) editor.focus();
    const earlier = history?.undoStack.at(-1);
    await file[verdict](id ? [id] : undefined);
    const step = history?.undoStack.at(-1);
    if (step === earlier || (id && takesFocus)) return;
    const undo = (): void => {
      if (history?.undoStack.at(-1) === step) history?.undo();
      else toast('The file has been edited since. Revisions has its earlier texts.');
    };
    const done = verdict === 'keep' ? 'Kept' : 'Reverted';
    toast(`${done} ${id ? 'the change' : 'all changes'}`, { action: { label: 'Undo', onselect: undo } });
  }

  async function step(direction: 1 | -1): Promise<void> {
    open.show('editor');
    await tick();
    reviews?.shown.step(direction);
  }
</script>

{#if $count && (open.mode === 'editor' || open.mode === 'preview')}
  <section aria-label="Changes by the agent" class="contents">
    <Bar>
      <div class="flex items-center" data-repeats>
        <p role="status" class="me-1.5 whitespace-nowrap text-muted tabular-nums">
          {$count === 1 ? '1 change' : `${$count.toLocaleString('en')} changes`}
        </p>
        <IconButton size="sm" icon={ChevronUp} label="Previous change" onclick={() => step(-1)} />
        <IconButton size="sm" icon={ChevronDown} label="Next change" onclick={() => step(1)} />
      </div>
      {#snippet actions()}
        <Button size="sm" variant="ghost" onclick={() => attempt(() => decide('revert'))}>Revert all</Button>
        <Button size="sm" onclick={() => attempt(() => decide('keep'))}>Keep all</Button>
      {/snippet}
    </Bar>
  </section>
{/if}
