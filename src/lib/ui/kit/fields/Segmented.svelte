<!-- @component One choice of a few. With `tabs` it is announced as tabs, for switching between views. -->
<script lang="ts" generics="T extends string">
  import { indexAfterKey } from '../keys';
  import type { Choice } from '../types';

  interface Props {
    label: string;
    options: readonly Choice<T>[];
    value: T;
    onchange?: (value: T) => unknown;
    tabs?: boolean;
  }

  let { label, options, value = $bindable(), onchange, tabs = false }: Props = $props();

  function choose(chosen: T): void {
    value = chosen;
    onchange?.(chosen);
  }

  function move(event: KeyboardEvent & { currentTarget: HTMLElement }, from: number): void {
    const index = indexAfterKey(event.key, from, options.length, 'horizontal');
    if (index === undefined) return;
    event.preventDefault();
    const target = event.currentTarget.parentElement?.querySelectorAll('button')[index];
    target?.focus();
    target?.click();
  }
</script>

<div
  role={tabs ? 'tablist' : 'radiogroup'}
  aria-label={label}
  class="inline-flex w-fit max-w-full shrink-0 overflow-x-auto rounded-lg bg-hover p-0.5"
>
  {#each options as option, index (option.value)}
    {const chosen = $derived(option.value === value)}
    <button
      type="button"
      {...tabs ? { role: 'tab', 'aria-selected': chosen } : { role: 'radio', 'aria-checked': chosen }}
      tabindex={chosen ? 0 : -1}
      onclick={() => choose(option.value)}
      onkeydown={(event) => move(event, index)}
      class={[
        'flex h-7 items-center gap-1.5 rounded-md px-2.5 whitespace-nowrap -outline-offset-1 touch:h-11',
        chosen ? 'bg-page text-ink shadow-xs' : 'text-muted hover:text-ink',
      ]}
    >
      {#if option.icon}<option.icon />{/if}{option.label}
    </button>
  {/each}
</div>
