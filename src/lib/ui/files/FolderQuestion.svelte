<script lang="ts">
  import type { Answer } from '$lib/workspace/folder/mirror';
  import type { Question } from '$lib/workspace/folder/reconcile';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';

  const WORDING = {
    clash: {
      text: 'The folder has a different file of this name.',
      answers: [
        ['keep-both', 'Keep both'],
        ['use-disk', "Use the folder's"],
      ],
    },
    'deleted-here': {
      text: 'It was deleted or renamed here, and is still on disk.',
      answers: [
        ['keep-on-disk', 'Keep on disk'],
        ['delete-on-disk', 'Delete on disk'],
      ],
    },
    'deleted-there': {
      text: 'It is no longer on disk.',
      answers: [
        ['write-again', 'Write it again'],
        ['delete-here', 'Delete here too'],
      ],
    },
  } as const;

  const { question, onanswer }: { question: Question; onanswer: (answer: Answer) => void } = $props();
</script>

{#if question.kind === 'failed'}
  <Notice kind="error" title="{question.path} is not mirrored">{question.message}</Notice>
{:else}
  {const { text, answers } = $derived(WORDING[question.kind])}
  <Notice kind="warning" title={question.path}>
    {text}
    {#snippet actions()}
      {#each answers as [answer, label] (answer)}
        <Button size="sm" onclick={() => onanswer(answer)}>{label}</Button>
      {/each}
    {/snippet}
  </Notice>
{/if}
