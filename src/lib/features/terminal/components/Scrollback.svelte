<!-- @component The commands so far, with their output. It follows the end unless the user has scrolled up. -->
<script lang="ts">
  import OutputText from '$lib/features/run-code/components/OutputText.svelte';
  import RunChanges from '$lib/features/run-code/components/RunChanges.svelte';
  import { followEnd } from '$lib/ui/kit/follow-end';
  import { phone } from '$lib/ui/kit/media';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { resolvePath, WORKSPACE } from '$lib/sandbox/resolve-path';
  import type { Terminal } from '../terminal';
  import { hide } from './shown';
  import Typed from './Typed.svelte';

  interface Props {
    terminal: Terminal;
    view: ConversationView;
    class: string;
    onfocusline: () => void;
  }

  const { terminal, view, class: extra, onfocusline }: Props = $props();
  const current = $derived(terminal.state);
  const { blocks, unfinished, shell, queued, run } = $derived($current);
  const lastId = $derived(blocks.at(-1)?.id);
  const ids = $derived(new Map(view.files.map(({ path, id }) => [`${WORKSPACE}/${path}`, id])));
  let log: HTMLElement;

  function findFile(cwd: string, path: string): string | undefined {
    // A Python traceback names files from the workspace's root.
    return ids.get(resolvePath(cwd, path)) ?? ids.get(resolvePath(WORKSPACE, path));
  }

  /** The ruler is as wide as a line, and as high as a character is wide. */
  function measureColumns(ruler: HTMLElement): () => void {
    const observer = new ResizeObserver(() => {
      const { width, height } = ruler.getBoundingClientRect();
      // A browser rounds the height down, which could make room for one character too many.
      if (width > 0) terminal.columns = Math.floor(width / height) - 1;
    });
    observer.observe(ruler);
    return () => observer.disconnect();
  }

  function onclick({ target }: MouseEvent): void {
    const opensFile = target instanceof Element && target.closest('button');
    if (opensFile && phone.current) hide(view);
    else if (!opensFile && getSelection()?.isCollapsed) onfocusline();
  }

  /** After text was selected here, typing goes on in the command line. */
  function onkeydown({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
    if (target !== log || metaKey) return;
    if (!ctrlKey && /^\S$/u.test(key)) onfocusline();
    else if (ctrlKey && key === 'c' && run && getSelection()?.isCollapsed) terminal.interrupt();
  }

  // A new command brings the end back into view.
  $effect(() => void (lastId && log.scrollTo({ top: log.scrollHeight })));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (it scrolls by keyboard) -->
<div
  bind:this={log}
  role="log"
  aria-label="Terminal"
  tabindex="0"
  class={['h-0 min-h-10 grow overflow-y-auto px-4 -outline-offset-2 [overflow-anchor:none]', extra]}
  style:scrollbar-gutter="stable"
  {onclick}
  {onkeydown}
  {@attach followEnd}
>
  <div
    class="font-mono text-[12.5px]/5"
    style="height: 1ch; margin-bottom: -1ch"
    {@attach measureColumns}
  ></div>
  <div class="space-y-1 pb-2">
    {#if lastId === undefined && unfinished === undefined}
      <p aria-hidden="true" class="text-xs text-muted">
        Bash on this conversation’s files. What a command changes is saved as revisions.
      </p>
    {/if}
    {#each blocks as block (block.id)}
      {const { cwd, code, output, end, changes, notes, exited } = $derived(block)}
      <div data-command>
        {#if code !== undefined}<Typed {cwd} {code} />{/if}
        <OutputText {output} conversation={view} findFile={(path) => findFile(cwd, path)} />
        <div class="text-xs">
          {#if end && end.exitCode !== 0}
            <p class={end.cause === 'stopped' ? 'text-muted' : 'text-danger'}>
              {end.cause === 'exit' ? `Exit status ${end.exitCode}` : end.message}
            </p>
          {/if}
          <RunChanges {changes} {notes} conversation={view} mostNamed={12} />
          {#if exited}<p class="text-muted">The shell has ended, and a new one has started.</p>{/if}
        </div>
      </div>
    {/each}
    {#if unfinished !== undefined}<Typed cwd={shell.cwd} code={unfinished} />{/if}
    {#each queued as text, index (index)}
      <p
        aria-hidden="true"
        class="animate-[appear_0s_200ms_backwards] truncate font-mono text-[12.5px]/5 text-muted"
      >
        {run?.secret ? '•••' : (text ?? '^D')}
      </p>
    {/each}
  </div>
</div>
