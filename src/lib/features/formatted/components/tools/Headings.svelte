<!-- @component The outline's list. Headings are read only while it is open, so they cost typing nothing. -->
<script lang="ts">
  import { EditorView } from '@codemirror/view';
  import { liveState } from '$lib/ui/canvas/editor/watch';
  import { indexAfterKey } from '$lib/ui/kit/keys';
  import { phone } from '$lib/ui/kit/media';
  import { treeOf } from '../../commands/apply';
  import { headingsOf, type Heading } from '../../outline/headings';

  const { editor, onjump }: { editor: EditorView; onjump: () => void } = $props();

  /** A heading this near the top of the editor is the one being read. */
  const TOP_PX = 48;

  const state = $derived(liveState(editor));
  const doc = $derived(state().doc);
  const headings = $derived(headingsOf(doc, treeOf(editor.state, doc.length)));
  const topLevel = $derived(headings.reduce((least, { level }) => Math.min(least, level), 6));
  const current = $derived.by(() => {
    const position = readingPosition();
    return headings.findLast(({ from }) => from <= position);
  });

  /** The cursor while it is in sight, and otherwise the top of what is. */
  function readingPosition(): number {
    const { top, bottom } = editor.scrollDOM.getBoundingClientRect();
    const { head } = editor.state.selection.main;
    const cursor = editor.documentTop + editor.lineBlockAt(head).top;
    return cursor >= top && cursor < bottom
      ? head
      : editor.lineBlockAtHeight(top + TOP_PX - editor.documentTop).to;
  }

  function jump({ from, to }: Heading): void {
    onjump();
    editor.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(from, { y: 'start', yMargin: 24 }),
    });
    // On a phone, the focus would bring up the keyboard.
    if (!phone.current) editor.focus();
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, index: number): void {
    const next = indexAfterKey(event.key, index, headings.length);
    if (next === undefined) return;
    event.preventDefault();
    event.currentTarget.closest('ol')?.querySelectorAll('button')[next]?.focus();
  }
</script>

{#if headings.length}
  <ol class="max-h-[min(28rem,60dvh)] overflow-y-auto">
    {#each headings as heading, index (index)}
      <li aria-level={heading.level - topLevel + 1}>
        <!-- svelte-ignore a11y_autofocus (the popover opens at the current heading) -->
        <button
          type="button"
          autofocus={heading === current}
          aria-current={heading === current ? 'location' : undefined}
          class={[
            'row -outline-offset-2',
            heading === current && 'bg-soft text-accent',
            heading.level === topLevel && 'font-medium',
          ]}
          style:padding-inline-start="{0.5 + (heading.level - topLevel) * 0.875}rem"
          onclick={() => jump(heading)}
          onkeydown={(event) => onkeydown(event, index)}
        >
          <span dir="auto" class="truncate">{heading.title}</span>
        </button>
      </li>
    {/each}
  </ol>
{:else}
  <p class="p-2 text-muted">Headings will be listed here.</p>
{/if}
