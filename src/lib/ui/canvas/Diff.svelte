<!--
  @component The difference between two stored contents of a file, under a bar that says what they are. If either is
  not text that the editor takes, the later one is shown in its viewer.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { exactText } from '$lib/base/text';
  import type { Revision } from '$lib/domain/files';
  import FileContent from '../files/FileContent.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import Slot from '../Slot.svelte';
  import Bar from './Bar.svelte';
  import CodeView from './CodeView.svelte';
  import { compare, comparing, type Comparison } from './editor/comparison';
  import type { OpenFile } from './open-file.svelte';

  interface Props {
    open: OpenFile;
    /** The hashes of the two contents. Null means that there is no content. */
    before: string | null;
    after: string | null;
    children: Snippet;
    actions: Snippet;
  }

  const { open, before, after, children, actions }: Props = $props();

  function revisionOf(hash: string | null): Revision | undefined {
    return open.workspace.revisions(open.id).find((revision) => revision.hash === hash);
  }

  async function readRevision(hash: string | null): Promise<string> {
    if (hash === null) return '';
    if (!revisionOf(hash)) throw new Error('That revision has been pruned.');
    const text = exactText(await open.workspace.volume.store.blobs.get(hash));
    if (text === undefined) throw new Error('Only text can be compared.');
    return text;
  }

  async function load(old: string | null, now: string | null): Promise<Comparison> {
    return compare(...(await Promise.all([readRevision(old), readRevision(now)])), prose);
  }

  // Each hash is derived separately, so that a new revision of the file does not reset the scroll position.
  const old = $derived(before);
  const now = $derived(after);
  const prose = $derived(open.language.category === 'prose');
  const comparable = $derived([old, now].map(revisionOf).every((each) => !each || open.isEditableAt(each)));
  const loading = $derived(comparable ? load(old, now) : undefined);
</script>

{#snippet allActions()}
  <Slot name="diffActions" props={{ open, before, after }} />
  {@render actions()}
{/snippet}

<Bar actions={allActions}>
  {@render children()}
  {#await loading then comparison}
    <span class="whitespace-nowrap tabular-nums">
      {#if comparison && comparison.added + comparison.removed === 0}
        <span class="text-muted">No difference</span>
      {:else if comparison}
        <span class="text-accent">+{comparison.added}</span>
        <span class="text-danger">−{comparison.removed}</span>
      {:else}
        <span class="text-muted">Shown whole</span>
      {/if}
    </span>
  {:catch}
    <span class="sr-only">No comparison</span>
  {/await}
</Bar>
{#await loading}
  <div class="grid grow basis-0 place-items-center text-muted"><Spinner label="Comparing" /></div>
{:then comparison}
  {const revision = $derived(revisionOf(now))}
  {#if comparison}
    {#key comparison}<CodeView
        create={() => comparing(comparison)}
        language={open.language.id}
        wrap={open.wrap}
      />{/key}
  {:else if revision}
    {#key now}
      <FileContent
        workspace={open.workspace}
        file={{ ...open.file, revision }}
        onopen={(path, place) => open.follow(path, place)}
      />
    {/key}
  {:else}
    <EmptyState title="That revision has been pruned" />
  {/if}
{:catch error}
  <EmptyState title="There is no diff to show">{messageOf(error)}</EmptyState>
{/await}
