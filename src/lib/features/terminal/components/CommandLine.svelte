<!-- @component The prompt and its field, with completions above it, and the keys that a touch screen lacks below. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowRightToLine from '@lucide/svelte/icons/arrow-right-to-line';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import Button from '$lib/ui/kit/Button.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { shortPath } from '../paths';
  import type { Terminal } from '../terminal';
  import { LineEditor } from './line-editor.svelte';

  const MOST_LISTED = 100;

  const { terminal, view }: { terminal: Terminal; view: ConversationView } = $props();
  const id = $props.id();
  const current = $derived(terminal.state);
  const { run, shell, unfinished } = $derived($current);
  const editor = $derived(new LineEditor(terminal, () => view.files.map(({ path }) => path)));
  const waits = $derived(run?.input === 'waiting');
  const prompt = $derived(waits ? 'input:' : unfinished === undefined ? `${shortPath(shell.cwd)} $` : '>');

  const isSecret = $derived(run?.secret === true && waits);

  // A password that was not sent must not come into view, or be run as a command, once nothing asks for it.
  $effect(() => {
    const asked = editor;
    if (isSecret) return () => (asked.text = '');
  });

  export function focus(): void {
    editor.field?.focus();
  }

  /** A press on a button leaves the focus in the field, so that a phone's keyboard stays up. */
  function keepFocus(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
  }

  /** For a button that goes away once it is pressed. */
  function thenType(action: () => void): void {
    focus();
    action();
  }
</script>

<div
  role="presentation"
  class="shrink-0 px-3 pb-3 font-mono text-[12.5px]/5 touch:pb-1"
  onmousedown={keepFocus}
>
  {#if editor.choices.length > 0}
    <ul
      aria-label="Completions"
      dir="ltr"
      class="mb-1 flex max-h-24 flex-wrap overflow-y-auto touch:max-h-33"
    >
      {#each editor.choices.slice(0, MOST_LISTED) as { label }, index (label)}
        <li class="min-w-0">
          <button
            type="button"
            class={[
              'min-h-6 rounded-md px-1.5 text-start wrap-anywhere hover:bg-hover touch:min-h-11 touch:min-w-11',
              index === editor.chosen ? 'bg-soft text-accent' : 'text-muted',
            ]}
            onclick={() => thenType(() => editor.choose(index))}
            {@attach (button) =>
              void (index === editor.chosen && button.scrollIntoView({ block: 'nearest' }))}
          >
            {label}
          </button>
        </li>
      {/each}
      {#if editor.choices.length > MOST_LISTED}
        <li class="self-center px-1.5 text-muted">and {editor.choices.length - MOST_LISTED} more</li>
      {/if}
    </ul>
  {/if}
  <div class="flex items-end gap-x-2 gap-y-1 touch:flex-wrap">
    <label
      dir="ltr"
      class="input flex h-auto min-h-8 min-w-0 grow items-baseline gap-[1ch] py-0 text-[length:inherit] focus-within:border-accent touch:min-h-11 touch:basis-full touch:text-[16px]"
    >
      <!-- A long folder loses its start, not its end. -->
      <span
        id="{id}-prompt"
        dir="rtl"
        class={['max-w-1/2 shrink-0 truncate', run && !waits ? 'text-muted' : 'text-accent']}
      >
        <bdi dir="ltr">{prompt}</bdi>
      </span>
      <textarea
        bind:this={editor.field}
        bind:value={editor.text}
        aria-label="Terminal input"
        aria-describedby="{id}-prompt {id}-keys"
        rows="1"
        autocapitalize="off"
        autocomplete="off"
        {...{ autocorrect: 'off' }}
        spellcheck="false"
        enterkeyhint="send"
        class="field-sizing-content max-h-32 min-w-0 grow basis-0 resize-none bg-transparent py-[5px] outline-none touch:py-[11px]"
        style:-webkit-text-security={run?.secret ? 'disc' : undefined}
        onkeydown={(event) => editor.handleKey(event)}></textarea>
    </label>
    <div data-repeats class="hidden grow touch:flex">
      <IconButton icon={ArrowRightToLine} label="Complete" onclick={() => editor.complete()} />
      <IconButton icon={ArrowUp} label="Earlier command" onclick={() => editor.recall(1)} />
      <IconButton icon={ArrowDown} label="Later command" onclick={() => editor.recall(-1)} />
    </div>
    {#if run ?? unfinished !== undefined}
      <div class="flex animate-[appear_0s_200ms_backwards] gap-2 font-sans text-sm">
        {#if waits}
          <Button title="End input (Ctrl+D)" onclick={() => thenType(() => editor.endInput())}>
            End input
          </Button>
        {/if}
        <Button icon={Square} title="Stop (Ctrl+C)" onclick={() => thenType(() => editor.interrupt())}>
          Stop
        </Button>
      </div>
    {/if}
  </div>
  <p id="{id}-keys" hidden>Tab completes. To leave, press Shift+Tab, or Escape and then Tab.</p>
  <p aria-live="polite" class="sr-only">{editor.announcement}</p>
</div>
