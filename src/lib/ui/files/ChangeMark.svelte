<!-- @component Says how a file or folder differs from the base: a letter or a dot for the eye, and words for the ear. -->
<script lang="ts">
  import type { Mark } from './tree/marks';

  const { mark }: { mark: Mark } = $props();

  const LOOKS = {
    added: ['A', 'text-accent'],
    changed: ['M', 'text-warning'],
    deleted: ['D', 'text-danger'],
    'holds changes': ['●', 'text-warning'],
    ignored: undefined,
  };
  const look = $derived(LOOKS[mark]);
</script>

<span class="sr-only">, {mark}</span>
{#if look}
  <span
    aria-hidden="true"
    title={mark}
    class={['w-3 shrink-0 text-center font-mono text-xs font-semibold', look[1]]}
  >
    {look[0]}
  </span>
{/if}
