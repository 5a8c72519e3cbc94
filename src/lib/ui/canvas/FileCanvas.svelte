<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import HistoryIcon from '@lucide/svelte/icons/history';
  import { untrack } from 'svelte';
  import { explainProposal } from '$lib/domain/proposals';
  import { downloadFile } from '../files/file-actions';
  import OpenInIde from '../files/OpenInIde.svelte';
  import Button from '../kit/Button.svelte';
  import Chip from '../kit/Chip.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { attempt } from '../kit/toast';
  import Slot from '../Slot.svelte';
  import Bar from './Bar.svelte';
  import Editor from './Editor.svelte';
  import History from './History.svelte';
  import ModeSwitch from './ModeSwitch.svelte';
  import type { OpenFile } from './open-file.svelte';
  import PaneHeader from './PaneHeader.svelte';
  import ReadOnlyToolbar from './ReadOnlyToolbar.svelte';
  import SelectionToolbar from './SelectionToolbar.svelte';
  import Toolbar from './Toolbar.svelte';

  const { open }: { open: OpenFile } = $props();

  const { view, id: fileId, mode, proposal, canvas, viewer } = $derived(open);
  const { session, shownChange } = $derived(view);
  const slotProps = $derived({ open, session, fileId });
  const noteInput = (event: Event): void => open.sink.noteInput(event);

  $effect.pre(() => {
    const { requested } = view;
    if (requested?.id !== fileId) return;
    untrack(() => open.answer(requested));
    view.requested = undefined;
  });
</script>

<PaneHeader {view}>
  <History {view} />
  <Chip class={['tabular-nums', open.language.id === 'markdown' && '@max-md:sr-only']}>
    <span class={viewer && open.hasSource ? '@max-xl:sr-only' : '@max-md:sr-only'}>Revision</span>
    {open.file.revision.number}
  </Chip>
  {#snippet actions()}
    {#if viewer && open.hasSource}<ModeSwitch {open} />{/if}
    <IconButton
      icon={HistoryIcon}
      label="Revisions"
      pressed={mode === 'revisions'}
      onclick={() => open.toggle('revisions')}
    />
    <!-- A file with nothing to show has this button in its place. -->
    {#if viewer || open.hasSource}
      <IconButton
        icon={Download}
        label="Download"
        class={[open.hasSource && '@max-md:hidden']}
        onclick={() => attempt(() => downloadFile(open.workspace, open.file))}
      />{/if}
    <Slot name="canvasHeader" props={slotProps} />
    {#if open.language.category === 'code' && (!viewer || open.language.page === 'component') && !['python', 'bash'].includes(open.language.id)}
      <OpenInIde {session} {fileId} compact={!!viewer} />
    {/if}
  {/snippet}
</PaneHeader>

<Slot name="aboveEditor" props={slotProps} />
{#if proposal && mode !== 'proposal'}
  <Bar warning>
    <p role="status" class="grow basis-48">
      {explainProposal(proposal)}
    </p>
    {#snippet actions()}<Button size="sm" onclick={() => open.show('proposal')}>Review</Button>{/snippet}
  </Bar>
{/if}

<div
  data-editor-area
  class="relative flex min-h-24 grow basis-0 flex-col"
  onpointerdowncapture={noteInput}
  onkeydowncapture={noteInput}
  oncopycapture={noteInput}
>
  {#if open.editable}
    <Editor {open} />
  {:else if mode === 'editor' || mode === 'preview'}
    <Lazy load={() => import('./ReadOnly.svelte')} props={{ open }} />
  {/if}
  <SelectionToolbar {...slotProps} />
  <Slot name="overEditor" props={slotProps} />
  {#if mode === 'preview' && canvas && viewer?.takes === 'text'}
    <Lazy load={() => import('./LivePreview.svelte')} props={{ open, canvas, viewer: viewer.viewer }} />
  {:else if mode === 'revisions'}
    <Lazy load={() => import('./Revisions.svelte')} props={{ open }} />
  {:else if mode === 'change' && shownChange}
    <Lazy load={() => import('./Change.svelte')} props={{ open, change: shownChange }} />
  {:else if mode === 'proposal' && proposal}
    {#key `${proposal.id} ${proposal.base}`}<Lazy
        load={() => import('./MergeView.svelte')}
        props={{ open, proposal }}
      />{/key}
  {/if}
</div>

<Slot name="belowEditor" props={slotProps} />
{#if open.editable}<Toolbar {open} />{:else}<ReadOnlyToolbar {open} />{/if}
