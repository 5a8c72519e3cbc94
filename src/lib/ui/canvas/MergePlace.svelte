<!-- @component One conflict: both versions with the text around them, and buttons to choose one. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { surroundings, type Choice, type Place } from '$lib/workspace/merging/places';
  import Button from '../kit/Button.svelte';

  interface Props {
    place: Place;
    text: string;
    /** What the present version is called. */
    ours: string;
    choice?: Choice;
    onchoose: (choice?: Choice) => void;
  }

  const { place, text, ours, choice, onchoose }: Props = $props();

  const CHOSEN = { mine: 'Keeping mine', theirs: 'Using theirs', both: 'Keeping both' };
  const { line, before, after } = $derived(surroundings(text, place));
</script>

{#snippet version(side: 'mine' | 'theirs', name: string, tint: string)}
  <div class="border-b px-3 py-2">
    <div class="mb-1 text-xs font-medium">{name}{place[side] === '' ? ' (nothing here)' : ''}</div>
    <p class="font-mono text-[13px] wrap-anywhere whitespace-pre-wrap text-muted">
      {before}<mark
        class={['rounded-xs', tint, choice && choice !== 'both' && choice !== side && 'line-through']}
      >
        {place[side]}
      </mark>{after}
    </p>
  </div>
{/snippet}

<li tabindex="-1" aria-label="Line {line}" class="rounded-xl border">
  {@render version('mine', `${ours} · line ${line}`, 'bg-warning-soft text-warning')}
  {@render version(
    'theirs',
    place.writtenSince ? 'Theirs, with what was written here since' : 'Theirs',
    'bg-soft text-accent',
  )}
  <div class="flex flex-wrap items-center gap-1.5 px-3 py-2">
    {#if choice}
      <Check class="text-accent" />
      <span class="grow">{CHOSEN[choice]}</span>
      <Button size="sm" variant="ghost" onclick={() => onchoose()}>Choose again</Button>
    {:else}
      <Button size="sm" onclick={() => onchoose('mine')}>Keep mine</Button>
      <Button size="sm" onclick={() => onchoose('theirs')}>Use theirs</Button>
      <Button size="sm" onclick={() => onchoose('both')}>Keep both</Button>
    {/if}
  </div>
</li>
