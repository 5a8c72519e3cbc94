<script lang="ts">
  import Dialog from '../kit/overlays/Dialog.svelte';
  import { FORMAT_CHORDS } from './format-chords';
  import Keys from './Keys.svelte';
  import { CHORDS } from './shortcuts';

  const { onclose }: { onclose: () => void } = $props();

  const GROUPS = {
    Anywhere: {
      'Search and commands': CHORDS.palette,
      'Find in conversation': CHORDS.find,
      'Go to file': CHORDS.goToFile,
      'New conversation': CHORDS.newConversation,
      'Toggle sidebar': CHORDS.sidebar,
      'These shortcuts': CHORDS.shortcuts,
    },
    Message: { Send: 'Enter', 'New line': 'Shift+Enter', 'Slash commands': '/', 'Mention a file': '@' },
    Canvas: {
      'Toggle canvas': CHORDS.canvas,
      'Toggle canvas (alternative)': CHORDS.canvasToo,
      Run: 'Mod+Enter',
      Comment: 'Mod+Alt+M',
      'Undo your own typing': 'Mod+Z',
      'Toolbar of the selection': 'Alt+F10',
      'Next change by the agent': 'Alt+F5',
      'Keep the change': 'Alt+Enter',
      'Revert the change': 'Alt+Shift+Enter',
    },
    Terminal: {
      'Toggle terminal': 'Ctrl+`',
      Complete: 'Tab',
      'Earlier or later command': '↑+↓',
      'Stop the command': 'Ctrl+C',
      'End input': 'Ctrl+D',
      Clear: 'Ctrl+L',
    },
    'Conversation list': { 'Next or previous': '↓+↑', Select: 'Space', 'Select a range': 'Shift+Space' },
    'Markdown canvas': {
      ...FORMAT_CHORDS,
      'Nest an item, or next cell': 'Tab',
      'Follow a link, or tick a task': 'Alt+Enter',
    },
  };
</script>

<Dialog title="Keyboard shortcuts" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the list scrolls by keyboard) -->
  <div tabindex="0" class="outline-none grid grid-cols-2 gap-x-8 gap-y-5 pb-1 phone:grid-cols-1">
    {#each Object.entries(GROUPS) as [group, shortcuts] (group)}
      <section>
        <h3 class="mb-1 text-xs font-medium text-muted">{group}</h3>
        <dl>
          {#each Object.entries(shortcuts) as [label, chord] (label)}
            <div class="flex items-center justify-between gap-3 py-1">
              <dt>{label}</dt>
              <dd><Keys {chord} /></dd>
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>
