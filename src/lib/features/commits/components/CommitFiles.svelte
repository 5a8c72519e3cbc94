<!-- @component The diff of a commit, with a tick box for each file and the reasons to leave some out. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Checkbox from '$lib/ui/kit/fields/Checkbox.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { baseSidesOf } from '../../changes/base-side';
  import DiffList from '../../changes/components/DiffList.svelte';
  import type { Candidate } from '../candidates';
  import { isCiFile } from '../ci-files';
  import type { CommitForm } from './commit-form.svelte';

  const MAX_NAMED = 5;

  const { form }: { form: CommitForm } = $props();

  const present = $derived(form.source.workspace.files);
  const reasonOf = ({ obstacle, doubt }: Candidate): string | undefined => obstacle ?? doubt;
  const files = $derived.by(() => {
    const baseSide = form.tree && baseSidesOf(form.tree);
    return form.files.map((file) =>
      file.before && baseSide ? { ...file, before: baseSide(file.before) } : file,
    );
  });
  const ordinary = $derived(files.filter((file) => !reasonOf(file)));
  const setApart = $derived(files.filter(reasonOf).map((file) => ({ ...file, apart: reasonOf(file) })));
  const listed = $derived([...ordinary, ...setApart]);
  const ticked = $derived(ordinary.filter((file) => form.isTicked(file)).length);
  const ciFiles = $derived(form.chosen.map(({ path }) => path).filter(isCiFile));
  let list = $state<{ reveal(file: Candidate): void }>();
</script>

{#if $present && !form.pushing.busy && form.isOutdated}
  <Notice>
    Files have changed since. The commit holds them as they are shown here.
    {#snippet actions()}
      <Button size="sm" busy={form.reading.busy} onclick={() => form.readFiles()}>Show the latest</Button>
    {/snippet}
  </Notice>
{/if}
{#if ciFiles.length > 0}
  <Notice kind="warning" title="This changes CI workflows, and a push runs them.">
    They may have the repository’s secrets, so read {ciFiles.slice(0, MAX_NAMED).join(', ')}
    {ciFiles.length > MAX_NAMED ? `and ${ciFiles.length - MAX_NAMED} more` : ''} first.
  </Notice>
{/if}

<div data-commit-files class="flex min-h-64 grow flex-col overflow-hidden rounded-xl border">
  <div class="flex flex-wrap items-center justify-between gap-x-3 border-b bg-side px-3.5 py-0.5 touch:ps-2">
    <Checkbox
      label={formatCount(ordinary.length, 'file')}
      checked={ticked > 0 && ticked === ordinary.length}
      indeterminate={ticked > 0 && ticked < ordinary.length}
      disabled={form.pushing.busy || ordinary.length === 0}
      onchange={(checked) => form.tick(ordinary, checked)}
    />
    {#if setApart[0]}
      {const first = $derived(setApart[0])}
      <button type="button" class="link text-xs touch:min-h-11" onclick={() => first && list?.reveal(first)}>
        {setApart.length} set apart
      </button>
    {/if}
  </div>
  <DiffList bind:this={list} blobs={form.source.app.store.blobs} files={listed}>
    {#snippet control(file)}
      <Checkbox
        label={file.path}
        hideLabel
        checked={form.isTicked(file)}
        disabled={form.pushing.busy || !!file.obstacle}
        onchange={(checked) => form.tick([file], checked)}
      />
    {/snippet}
  </DiffList>
</div>
