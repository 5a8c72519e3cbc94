<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import type { FieldProps } from '../types';

  interface Props extends FieldProps {
    class?: ClassValue | null;
    /** Receives the attributes that tie a control to its label, hint and error. */
    children: Snippet<[{ id: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }]>;
  }

  const { label, hint, error, hideLabel, class: extra, children }: Props = $props();
  const id = $props.id();
</script>

<div class={['relative flex min-w-0 flex-col gap-1.5', extra]}>
  <label for={id} class={hideLabel ? 'sr-only' : 'font-medium'}>{label}</label>
  {@render children({
    id,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  })}
  {#if error}
    <p id="{id}-note" role="alert" class="text-xs text-danger">{error}</p>
  {:else if hint}
    <p id="{id}-note" class="text-xs text-muted">{hint}</p>
  {/if}
</div>
