<script lang="ts">
  import Chip from '../kit/Chip.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { chipsThatFit, chipTextWidth } from './chips';

  interface Props {
    tags: string[];
    room: number;
    tabindex: number;
    onpick: (tag: string) => void;
  }

  /** Stretches a chip's touch target to the height of its row. */
  const TARGET = 'relative hover:text-ink touch:after:absolute touch:after:inset-x-0 touch:after:-inset-y-3';

  const { tags, room, tabindex, onpick }: Props = $props();
  const count = $derived(chipsThatFit(tags, room, chipTextWidth));
  const rest = $derived(tags.slice(count));
</script>

<div class="flex shrink-0 gap-1" style:max-width="{room}px">
  {#each tags.slice(0, count) as tag (tag)}
    <Chip {tabindex} title="Filter by {tag}" class={[TARGET, 'min-w-0 shrink!']} onclick={() => onpick(tag)}>
      {tag}
    </Chip>
  {/each}
  {#if rest.length > 0}
    <Menu label="More tags" items={rest.map((tag) => ({ label: tag, onselect: () => onpick(tag) }))}>
      {#snippet trigger(props)}
        <button
          {...props}
          {tabindex}
          type="button"
          class="{TARGET} flex shrink-0 rounded-full"
          title={rest.join(', ')}
        >
          <Chip>+{rest.length}</Chip>
        </button>
      {/snippet}
    </Menu>
  {/if}
</div>
