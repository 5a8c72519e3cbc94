<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { ModelRef } from '$lib/domain/models';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Popover from '../kit/overlays/Popover.svelte';
  import { getApp } from '../state/app-context';

  interface Props {
    value: ModelRef | undefined;
    onchange(ref: ModelRef): void;
    /** What the model is for. It starts the button's accessible name. */
    label?: string;
    /** Shown while there is no model. */
    placeholder?: string;
    /** Draws it as a form's control, and not as the composer's quiet button. */
    field?: boolean;
  }

  const { value, onchange, label = 'Model', placeholder = 'Choose a model', field = false }: Props = $props();
  const { connections } = getApp().settings;

  const name = $derived.by(() => {
    const models = $connections.find(({ id }) => id === value?.connection)?.models;
    return models && (models.find(({ id }) => id === value?.model)?.name ?? value?.model);
  });
</script>

<Popover {label} side={field ? 'bottom' : 'top'} align={field ? 'start' : 'end'} class="w-104">
  {#snippet trigger(props)}
    <Button
      {...props}
      variant={field ? 'secondary' : 'ghost'}
      class="max-w-56 min-w-0 shrink!"
      aria-label="{label}: {name ?? placeholder}"
    >
      <span class="truncate">{name ?? placeholder}</span>
      <ChevronDown size={14} />
    </Button>
  {/snippet}
  {#snippet children(close)}
    <Lazy load={() => import('./ModelList.svelte')} props={{ value, onchange, close }} />
  {/snippet}
</Popover>
