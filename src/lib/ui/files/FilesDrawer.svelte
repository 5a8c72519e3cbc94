<!-- @component The workspace's files, in a column beside the chat and the canvas. On a phone it covers them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { phone } from '../kit/media';
  import Drawer from '../kit/overlays/Drawer.svelte';
  import { isFreeEscape } from '../kit/overlays/escape';
  import Slot from '../Slot.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import FileBrowser from './FileBrowser.svelte';

  const props: { view: ConversationView } = $props();
  const view = untrack(() => props.view);
  const { session } = view;
  const unasked = view.filesUnasked;
  view.filesUnasked = false;

  /** In a narrower window, the drawer and the canvas take turns beside the chat. */
  const fitsBeside = new MediaQuery('min-width: 1000px');
  const takesTurns = (): boolean => !fitsBeside.current && !phone.current;

  if (takesTurns()) queueMicrotask(() => (view.canvasOpen = false));
  $effect(() => {
    if (view.canvasOpen) return;
    return () => queueMicrotask(() => view.canvasOpen && takesTurns() && close());
  });

  // As a modal dialog, the drawer would cover one that is open already, so it gives way when the window narrows.
  let docked = $state(!phone.current);
  $effect(() => {
    if (phone.current && docked && document.querySelector(':modal')) close();
    else docked = !phone.current;
  });

  function close(): void {
    view.filesOpen = false;
  }

  function show(fileId: string): void {
    view.showFile(fileId);
    if (!fitsBeside.current) close();
  }

  function edit(fileId: string): void {
    view.openInCanvas(fileId);
    close();
  }

  function onkeydown(event: KeyboardEvent): void {
    const isInCanvas = (event.target as Element).closest('[aria-label="Canvas pane"]');
    if (isFreeEscape(event) && !isInCanvas && !view.fullScreen) close();
  }
</script>

<svelte:window {onkeydown} />

<Drawer title="Files" {docked} {unasked} onclose={close}>
  <FileBrowser
    workspace={session.workspace}
    current={view.canvasOpen ? view.canvas?.id : undefined}
    onshow={show}
    onedit={edit}
    onadd={() => session.conversation.begin()}
  >
    {#snippet above()}<Slot name="aboveFiles" props={{ view, session }} />{/snippet}
    <Slot name="files" props={{ view, session }} />
  </FileBrowser>
</Drawer>
