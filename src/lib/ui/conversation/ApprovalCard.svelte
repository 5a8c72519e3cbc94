<!-- @component A tool call, or a call of a hosted model, that waits for the user. -->
<script lang="ts">
  import ShieldQuestionMark from '@lucide/svelte/icons/shield-question-mark';
  import type { Approval } from '$lib/domain/run';
  import type { Session } from '$lib/workspace/session';
  import { getFeatures } from '../features.svelte';
  import Button from '../kit/Button.svelte';
  import TextField from '../kit/fields/TextField.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Code from '../markdown/Code.svelte';
  import { getApp } from '../state/app-context';
  import { UnsentText } from './unsent-text.svelte';

  const { session, approval }: { session: Pick<Session, 'id'>; approval: Approval } = $props();
  const { runs, drafts } = getApp();
  const features = getFeatures();
  const approve = $derived(
    features.tables.find(({ tools }) => tools?.[approval.tool])?.tools?.[approval.tool]?.approve,
  );
  const reason = $derived(new UnsentText(drafts, session.id, 'reason'));

  function answer(approved: boolean, always?: boolean): void {
    runs.answer(session.id, approval.id, { approved, always, reason: reason.text?.trim() || undefined });
    reason.text = undefined;
  }
</script>

<section aria-label="Approval" class="my-2 overflow-hidden rounded-xl border bg-raised shadow-soft">
  <div role="alert" class="flex gap-2.5 px-3.5 py-3">
    <ShieldQuestionMark class="mt-0.5 text-warning" />
    <div class="min-w-0 wrap-anywhere">
      <p class="font-medium">{approval.label} needs your approval</p>
      {#each approval.reasons as text, index (index)}<p class="text-muted">{text}</p>{/each}
    </div>
  </div>
  {#if approval.detail}
    <!-- Lines wrap, so that no code can hide beyond the edge. -->
    <div class="border-y bg-side font-mono text-[12.5px]/5 *:max-h-64 *:overflow-y-auto *:px-3.5 *:py-2.5">
      {#key approval.id}<Code code={approval.detail} language={approval.language ?? ''} wrap />{/key}
    </div>
  {/if}
  <div class="flex flex-wrap items-center justify-end gap-2 p-3">
    {#if approval.tool}<TextField
        label="Reason (optional)"
        hideLabel
        placeholder="Reason for denying (optional)"
        class="grow basis-48 phone:basis-full"
        bind:value={() => reason.text ?? '', (text) => (reason.text = text)}
      />{/if}
    <Button onclick={() => answer(false)}>Deny</Button>
    {#if approval.trustable}<Button onclick={() => answer(true, true)}>Trust this tool</Button>{/if}
    {#if approve}
      <Lazy quiet load={approve} props={{ conversation: session.id, approval }} />
    {:else}
      <Button variant="primary" onclick={() => answer(true)}>Approve</Button>
    {/if}
  </div>
</section>
