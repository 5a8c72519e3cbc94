<!-- @component A commit's message and branch. -->
<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { headOf } from '$lib/domain/checkout';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextArea from '$lib/ui/kit/fields/TextArea.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { isSubmitEnter } from '$lib/ui/kit/keys';
  import { phone } from '$lib/ui/kit/media';
  import { isEmptyRepository, ownBranchOf } from '../checkout-state';
  import type { CommitForm } from './commit-form.svelte';

  const { form, onsubmit }: { form: CommitForm; onsubmit: () => void } = $props();

  const { drafting, pushing } = $derived(form);
  const checkout = $derived(form.tree?.checkout);
  const isFirst = $derived(checkout && isEmptyRepository(checkout));
  const branchHint = $derived.by(() => {
    if (!checkout) return undefined;
    if (isFirst) return 'The repository is empty, so its first commit goes straight to this branch.';
    if (form.branch.trim() === ownBranchOf(checkout))
      return 'Your last commit went here. Give another name to start a new branch.';
    return `A new branch, from ${headOf(checkout).commit?.sha.slice(0, 7)}.`;
  });

  function submitOnChord(event: KeyboardEvent): void {
    if ((event.ctrlKey || event.metaKey) && isSubmitEnter(event)) onsubmit();
  }

  /** The fields come after the dialog has opened, and must not take the focus from a control that the user has gone to. */
  function takeFocus(field: HTMLElement): void {
    if (document.activeElement?.closest('[data-commit-files]') || phone.current) return;
    field.focus({ preventScroll: true });
  }
</script>

<div class="grid grid-cols-[minmax(0,1fr)_17rem] gap-4 phone:grid-cols-1">
  <div class="relative">
    <TextArea
      {@attach takeFocus}
      label="Commit message"
      rows={4}
      placeholder={drafting.busy ? 'Drafting…' : 'What changed, and why'}
      hint={drafting.error && `No message was drafted. ${drafting.error}`}
      readonly={pushing.busy}
      bind:value={() => form.message, (text) => (form.message = text)}
      onkeydown={submitOnChord}
    />
    <div class="absolute end-0 -top-1.5 touch:-top-4.5">
      {#if form.hasOtherProposal}
        <Button
          variant="ghost"
          size="sm"
          disabled={pushing.busy}
          onclick={() => form.useSuggestion(form.source.proposed ?? '')}
        >
          Use the agent’s message
        </Button>
      {:else if form.mayDraft}
        <Button variant="ghost" size="sm" icon={Sparkles} busy={drafting.busy} onclick={() => form.draft()}>
          {form.message ? 'Draft again' : 'Draft a message'}
        </Button>
      {/if}
    </div>
  </div>
  <TextField
    label="Branch"
    spellcheck={false}
    autocapitalize="off"
    hint={branchHint}
    error={form.branchFault}
    readonly={isFirst || pushing.busy}
    bind:value={() => form.branch, (name) => (form.branch = name)}
    onkeydown={submitOnChord}
  />
</div>
