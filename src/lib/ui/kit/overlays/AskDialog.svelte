<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../Button.svelte';
  import TextField from '../fields/TextField.svelte';
  import type { Question, TextQuestion } from './ask';
  import Dialog from './Dialog.svelte';

  const { question, onanswer }: { question: Question | TextQuestion; onanswer: (answer?: string) => void } =
    $props();

  const field = untrack(() => ('label' in question ? question : undefined));
  let text = $state(field?.value ?? '');
  let error = $state<string>();
  const incomplete = $derived(field && !field.allowEmpty && !text.trim());

  function submit(): void {
    if (incomplete) return;
    error = field?.validate?.(text.trim());
    if (!error) onanswer(text.trim());
  }
</script>

{#snippet input()}
  {#if field}
    <TextField
      label={field.label}
      placeholder={field.placeholder}
      {error}
      bind:value={text}
      onenter={submit}
      onfocus={(event) => event.currentTarget.select()}
    />
  {/if}
{/snippet}

<Dialog
  size="sm"
  title={question.title}
  description={question.message}
  unsaved={text !== (field?.value ?? '')}
  onclose={() => onanswer()}
  children={field && input}
>
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant={question.danger ? 'danger' : 'primary'} disabled={incomplete} onclick={submit}>
      {question.action}
    </Button>
  {/snippet}
</Dialog>
