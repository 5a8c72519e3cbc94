<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Check from '@lucide/svelte/icons/check';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import IconButton from '../IconButton.svelte';
  import { indexAfterKey } from '../keys';
  import { attempt } from '../toast';
  import type { MenuAction, MenuItem, TriggerProps } from '../types';
  import type { Placement } from './placement';
  import Popover from './Popover.svelte';

  interface Props extends Partial<Placement> {
    label: string;
    items: MenuItem[];
    /** Replaces the icon button that `icon`, `size` and `class` describe. */
    trigger?: Snippet<[TriggerProps]>;
    icon?: LucideIcon;
    size?: 'sm' | 'md';
    class?: ClassValue;
    open?: boolean;
  }

  let {
    label,
    items,
    trigger,
    icon = Ellipsis,
    size,
    class: extra,
    side,
    align = 'end',
    open = $bindable(false),
  }: Props = $props();

  function roleOf({ checked, radio }: MenuAction): string {
    if (checked === undefined) return 'menuitem';
    return radio ? 'menuitemradio' : 'menuitemcheckbox';
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key === 'Tab') return event.currentTarget.hidePopover();
    if (event.ctrlKey || event.metaKey) return;
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const index = indexAfterKey(event.key, at, buttons.length);
    const onward = [...buttons.slice(at + 1), ...buttons];
    const target =
      index === undefined
        ? onward.find((button) => button.innerText[0]?.toLowerCase() === event.key)
        : buttons[index];
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    target.focus();
  }
</script>

{#snippet iconTrigger(props: TriggerProps)}
  <IconButton {icon} {label} {size} class={extra} {...props} />
{/snippet}

<Popover
  role="menu"
  {label}
  {side}
  {align}
  {onkeydown}
  trigger={trigger ?? iconTrigger}
  bind:open
  class="min-w-48 p-1"
>
  {#snippet children(close)}
    {#each items.filter((item) => !!item) as item, index (index)}
      {#if 'separator' in item}
        <hr class="-mx-1 my-1" />
      {:else if 'heading' in item}
        <div role="presentation" class="px-2 pt-1.5 pb-1 text-xs font-medium text-muted">{item.heading}</div>
      {:else}
        <button
          type="button"
          role={roleOf(item)}
          aria-checked={item.checked}
          disabled={item.disabled}
          class={['row focus-visible:bg-hover disabled:opacity-50', item.danger && 'text-danger']}
          onclick={() => {
            const { onselect } = item;
            close();
            void attempt(onselect);
          }}
        >
          {#if item.icon}<item.icon class={item.danger ? '' : 'text-muted'} />{/if}
          <span class="max-w-80 grow truncate pe-3">{item.label}</span>
          {#if item.hint}<span class="text-xs text-muted">{item.hint}</span>{/if}
          {#if item.checked}<Check class="text-accent" />{/if}
        </button>
      {/if}
    {/each}
  {/snippet}
</Popover>
