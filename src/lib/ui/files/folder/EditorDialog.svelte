<!-- @component Asks what Open in IDE needs to know: where the linked folder is, and which editor to call. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { EDITORS, locationProblem, patternProblem } from '$lib/workspace/folder/editors';
  import type { Mirror } from '$lib/workspace/folder/mirror';
  import Button from '../../kit/Button.svelte';
  import { differs } from '../../kit/fields/differs';
  import Select from '../../kit/fields/Select.svelte';
  import TextField from '../../kit/fields/TextField.svelte';
  import Dialog from '../../kit/overlays/Dialog.svelte';
  import { attempt } from '../../kit/toast';

  const { mirror, onclose }: { mirror: Mirror; onclose: () => void } = $props();

  const OWN = 'own';
  const options = [
    ...EDITORS.map(({ name, pattern }) => ({ value: pattern, label: name })),
    { value: OWN, label: 'Another editor' },
  ];
  const saved = untrack(() => mirror.state.value?.editor);
  const isOwn = saved && !EDITORS.some(({ pattern }) => pattern === saved.pattern);

  let location = $state(saved?.location ?? '');
  let choice: string = $state(isOwn ? OWN : (saved?.pattern ?? EDITORS[0].pattern));
  let own = $state(isOwn ? saved.pattern : '');
  let tried = $state(false);
  const editor = $derived({
    location: location.trim().replace(/^"|"$/g, ''),
    pattern: choice === OWN ? own.trim() : choice,
  });
  const first = untrack(() => editor);
  const locationError = $derived(tried ? locationProblem(editor.location) : undefined);
  const patternError = $derived(tried ? patternProblem(editor.pattern) : undefined);

  async function save(): Promise<void> {
    tried = true;
    if (locationError || patternError) return;
    await attempt(() => mirror.setEditor(editor).then(onclose));
  }
</script>

<Dialog title="Path and editor" size="sm" unsaved={differs(editor, first)} {onclose}>
  <div class="space-y-4">
    <TextField
      label="Folder path"
      hint="Browsers do not tell a page where a folder is."
      error={locationError}
      bind:value={location}
      onenter={save}
    />
    <Select label="Editor" {options} bind:value={choice} />
    {#if choice === OWN}
      <TextField
        label="URL pattern"
        placeholder={'idea://open?file={path}'}
        error={patternError}
        bind:value={own}
        onenter={save}
      />
    {/if}
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" onclick={save}>Save</Button>
  {/snippet}
</Dialog>
