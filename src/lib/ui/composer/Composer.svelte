<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import { onDestroy, onMount, untrack } from 'svelte';
  import type { Session } from '$lib/workspace/session';
  import { getFeatures } from '../features.svelte';
  import { pastedFiles } from '../files/choose';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import ModelPicker from '../models/ModelPicker.svelte';
  import ProfileButton from '../profiles/ProfileButton.svelte';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import AttachButton from './AttachButton.svelte';
  import { ComposerState } from './composer-state.svelte';
  import ComposerStatus from './ComposerStatus.svelte';
  import { catchLostFocus, takeFocus } from './lost-focus';

  const { session }: { session: Session } = $props();

  const listId = $props.id();
  const view = untrack(() => viewOf(session));
  const composer = new ComposerState(view, getFeatures());
  const { draft } = composer;
  const { attachments, suggest, suggestions } = $derived(composer);
  const contextWindow = $derived(view.modelInfo?.contextWindow);
  const suggesting = $derived(Boolean(suggestions?.options.length));

  view.reference ??= draft.reference;
  $effect(() => void (draft.reference = view.reference));
  $effect(() => composer.prepare());
  onMount(() => draft.follow());
  onDestroy(async () => {
    const { text } = draft;
    const written = view.app.drafts.takeWritten(view.session.id);
    if (view.session.deleted.value) await (await import('./offer-unsent')).offerUnsent(view, written, text);
  });
</script>

<div
  class="@container mx-auto w-full max-w-[calc(var(--container-column)+3.5rem)] shrink-0 px-5 pb-4 phone:px-2 phone:pb-2"
>
  <ComposerStatus {session} />
  <div class="relative rounded-2xl border bg-raised shadow-soft transition-colors focus-within:border-edge">
    {#if suggest && suggestions && suggesting}
      <suggest.Suggestions id={listId} combobox={suggestions} field={composer.field} />
    {/if}
    {#if attachments && !attachments.isEmpty}<Lazy
        load={() => import('./AttachmentTray.svelte')}
        props={{ attachments }}
        quiet
      />{/if}
    {#if view.reference}<Lazy load={() => import('./WaitingReference.svelte')} props={{ view }} quiet />{/if}
    <textarea
      bind:this={composer.field}
      onpaste={(event) => composer.attach(pastedFiles(event))}
      {@attach (field) => untrack(() => takeFocus(field))}
      {@attach catchLostFocus}
      bind:value={draft.text}
      onkeydown={(event) => composer.onkeydown(event)}
      aria-label="Message"
      aria-controls={suggesting ? listId : undefined}
      placeholder="Message, / for commands, @ for files"
      dir="auto"
      rows="2"
      enterkeyhint="send"
      class="block field-sizing-content max-h-[35dvh] w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted phone:text-[16px]"
    ></textarea>
    <div class="flex items-center gap-1 p-2">
      <AttachButton onfiles={(files) => composer.attach(files)} />
      <Slot name="composer" props={{ view, session }} />
      <span class="grow"></span>
      {#if contextWindow}<Lazy
          load={() => import('../usage/ContextMeter.svelte')}
          props={{ session, size: contextWindow }}
          quiet
        />{/if}
      <ProfileButton {session} />
      <ModelPicker value={view.model} onchange={(model) => session.conversation.meta.update({ model })} />
      {#if view.run}
        <IconButton
          icon={Square}
          label="Stop"
          variant={draft.isEmpty ? 'primary' : 'secondary'}
          class="rounded-full! *:size-3! *:fill-current"
          onclick={() => view.app.runs.stop(session.id)}
        />
      {/if}
      {#if !view.run || !draft.isEmpty}
        <IconButton
          icon={ArrowUp}
          label="Send"
          variant="primary"
          class="rounded-full!"
          disabled={draft.isEmpty}
          onclick={() => composer.submit()}
        />
      {/if}
    </div>
  </div>
</div>
