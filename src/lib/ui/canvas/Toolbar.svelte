<script lang="ts">
  import { openSearchPanel } from '@codemirror/search';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Scissors from '@lucide/svelte/icons/scissors';
  import Search from '@lucide/svelte/icons/search';
  import WrapText from '@lucide/svelte/icons/text-wrap';
  import { tick } from 'svelte';
  import { languageOf, LANGUAGES } from '$lib/domain/file-kinds';
  import Button from '../kit/Button.svelte';
  import { MODIFIER } from '../kit/keys';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import Slot from '../Slot.svelte';
  import { askToPrune, canPrune } from './commands';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();

  // A component's extension decides between the dialects of JavaScript.
  const choices = $derived(
    LANGUAGES.filter(({ id }) => languageOf({ ...open.file, language: id }).id === id),
  );
  const languages = $derived(
    choices.map(({ id, name }) => ({
      label: name,
      radio: true,
      checked: id === open.language.id,
      onselect: () => open.workspace.setLanguage(open.id, id),
    })),
  );
  const options: MenuItem[] = $derived([
    { label: 'Find and replace', icon: Search, hint: `${MODIFIER} F`, onselect: find },
    !open.formatted && {
      label: 'Wrap lines',
      icon: WrapText,
      checked: open.wrap,
      onselect: () => (open.wrap = !open.wrap),
    },
    canPrune(open) && {
      label: 'Prune old revisions',
      icon: Scissors,
      onselect: () => askToPrune(open),
    },
  ]);

  async function find(): Promise<void> {
    open.show('editor');
    await tick();
    if (open.editor) openSearchPanel(open.editor);
  }
</script>

<footer class="flex shrink-0 items-center gap-1 border-t px-2 py-1.5 phone:py-0.5">
  <Slot name="canvasToolbar" props={{ open, session: open.view.session, fileId: open.id }} />
  <Menu label="Language" items={languages} side="top">
    {#snippet trigger(props)}
      <Button
        variant="ghost"
        class="gap-0.5! px-2! text-xs!"
        aria-label="Language: {open.language.name}"
        {...props}
      >
        {open.language.name}<ChevronUp size={12} />
      </Button>
    {/snippet}
  </Menu>
  <Menu label="Editor options" items={options} side="top" />
</footer>
