<!-- @component The difference between two stored contents of a file, under a bar that says what they are. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { exactText } from '$lib/base/text';
  import { isEditable } from '$lib/domain/files';
  import EmptyState from '../kit/EmptyState.svelte';
  import Spinner from '../kit/Spinner.svelte';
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

  async function readRevision(hash: string | null): Promise<string> {
    if (hash === null) return '';
    const revision = open.workspace.revisions(open.id).find((revision) => revision.hash === hash);
    if (!revision) throw new Error('That revision has been pruned.');
    const text = isEditable(revision)
      ? exactText(await open.workspace.volume.store.blobs.get(hash))
      : undefined;
    if (text === undefined) throw new Error('Only text that is small enough to edit can be compared.');
    return text;
  }

  async function load(old: string | null, now: string | null): Promise<Comparison> {
    return compare(...(await Promise.all([readRevision(old), readRevision(now)])));
  }

  // Each hash is derived separately, so that a new revision of the file does not reset the scroll position.
  const old = $derived(before);
  const now = $derived(after);
  const loading = $derived(load(old, now));
</script>

<Bar {actions}>
  {@render children()}
  {#await loading then { added, removed }}
    <span class="whitespace-nowrap tabular-nums">
      {#if added + removed === 0}
        <span class="text-muted">No difference</span>
      {:else}
        <span class="text-accent">+{added}</span> <span class="text-danger">−{removed}</span>
      {/if}
    </span>
  {:catch}
    <span class="sr-only">No comparison</span>
  {/await}
</Bar>
{#await loading}
  <div class="grid grow basis-0 place-items-center text-muted"><Spinner label="Comparing" /></div>
{:then comparison}
  {#key comparison}<CodeView
      create={() => comparing(comparison)}
      language={open.language.id}
      wrap={open.wrap}
    />{/key}
{:catch error}
  <EmptyState title="There is no diff to show">{messageOf(error)}</EmptyState>
{/await}
