<!-- @component The options of a `Combobox`. It keeps the active one in view, and names it to screen readers. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import type { ClassValue, HTMLAttributes } from 'svelte/elements';
  import type { Combobox } from './combobox.svelte';

  interface Props extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
    combobox: Combobox<T>;
    /** The text field, which names this list's `id` in its `aria-controls`. */
    field: HTMLElement | undefined;
    id: string;
    label: string;
    children: Snippet<[T]>;
    /** Options that follow each other in one group get its name as a heading. */
    groupOf?: (option: T) => string;
    /** Marks the present value, in a list that has one. Otherwise the active option counts as selected. */
    isSelected?: (option: T) => boolean;
    optionClass?: (option: T) => ClassValue;
    /** Makes the option under the pointer the active one. */
    followsPointer?: boolean;
  }

  const {
    combobox,
    field,
    id,
    label,
    children,
    groupOf,
    isSelected,
    optionClass,
    followsPointer = false,
    ...attributes
  }: Props = $props();
  const { options, active } = $derived(combobox);
  const groups = $derived(groupOf && options.map(groupOf));

  $effect(() => {
    const option = options.length > 0 && document.getElementById(`${id}-${active}`);
    if (!field || !option) return;
    const owner = field;
    owner.setAttribute('aria-activedescendant', option.id);
    option.scrollIntoView({ block: 'nearest' });
    return () => owner.removeAttribute('aria-activedescendant');
  });
</script>

<div {id} role="listbox" aria-label={label} hidden={options.length === 0} {...attributes}>
  {#each options as option, index (index)}
    {#if groups && groups[index] !== groups[index - 1]}
      <div aria-hidden="true" class="px-2 pt-3 pb-1 text-xs font-medium text-muted">{groups[index]}</div>
    {/if}
    <button
      id="{id}-{index}"
      type="button"
      role="option"
      tabindex="-1"
      aria-selected={isSelected?.(option) ?? index === active}
      class={[
        'row',
        optionClass?.(option),
        index === active ? 'bg-hover' : followsPointer && 'bg-transparent',
      ]}
      onpointermove={() => followsPointer && combobox.activate(index)}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => combobox.choose(option)}
    >
      {@render children(option)}
    </button>
  {/each}
</div>
