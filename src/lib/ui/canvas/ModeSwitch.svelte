<!-- @component Switches between a file's rendered form and its text. -->
<script lang="ts">
  import Code from '@lucide/svelte/icons/code';
  import Eye from '@lucide/svelte/icons/eye';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import { chooseFormatted } from './formatting.svelte';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();

  const canFormat = $derived(open.editable && open.language.id === 'markdown');
  const shown = $derived(open.mode === 'editor' && open.formatted ? 'formatted' : open.mode);

  const formatted = { mode: 'formatted', label: 'Formatted', icon: PenLine, press: () => edit(true) };
  const source = { mode: 'editor', label: 'Source', icon: Code, press: () => edit(false) };
  const preview = { mode: 'preview', label: 'Preview', icon: Eye, press: () => open.pressPreview() };
  const choices = $derived(canFormat ? [formatted, source, preview] : [preview, source]);

  function edit(isFormatted: boolean): void {
    if (canFormat) chooseFormatted(isFormatted);
    open.show('editor');
  }
</script>

<div class="flex shrink-0 rounded-lg bg-hover p-0.5 touch:p-0">
  {#each choices as choice (choice.mode)}
    {const chosen = $derived(shown === choice.mode)}
    <button
      type="button"
      title={choice.label}
      aria-pressed={chosen}
      onclick={({ detail: clicks }) => clicks < 2 && choice.press()}
      class={[
        'flex h-7 items-center justify-center rounded-md px-2 -outline-offset-1 touch:min-h-11 touch:min-w-11',
        chosen ? 'bg-page text-ink shadow-xs touch:border' : 'text-muted hover:text-ink',
      ]}
    >
      <choice.icon class={canFormat ? '@2xl:hidden' : '@md:hidden'} />
      <span class={canFormat ? '@max-2xl:sr-only' : '@max-md:sr-only'}>{choice.label}</span>
    </button>
  {/each}
</div>
