<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Plugin } from '$lib/domain/plugins';
  import Switch from '../kit/fields/Switch.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import type { PluginChoice } from './plugin-choice';

  interface Props {
    plugin: Plugin;
    icon: LucideIcon;
    detail: string;
    busy?: boolean;
    error?: string;
    choice?: PluginChoice;
    onopen: () => void;
  }

  const { plugin, icon: Icon, detail, busy, error, choice, onopen }: Props = $props();
</script>

<li class="overflow-hidden first:rounded-t-xl last:rounded-b-xl">
  <div class="flex items-center has-[>button:hover]:bg-side">
    <button
      aria-label="Details of {plugin.name}"
      class="flex min-w-0 grow items-center gap-3 px-3 py-2.5 text-start -outline-offset-2"
      onclick={onopen}
    >
      <span class="grid size-8 shrink-0 place-items-center rounded-lg bg-hover text-muted">
        {#if busy}<Spinner label="Connecting" />{:else}<Icon />{/if}
      </span>
      <span class="min-w-0 grow">
        <span class="block truncate font-medium" dir="auto">{plugin.name}</span>
        <span class="block truncate text-xs text-muted">{detail}</span>
      </span>
      {#if !choice}<ChevronRight class="shrink-0 text-muted" />{/if}
    </button>
    {#if choice}
      <div class="pe-3">
        <Switch
          label={plugin.name}
          hideLabel
          checked={choice.has(plugin.id)}
          onchange={(isOn) => choice.set(plugin.id, isOn)}
        />
      </div>
    {/if}
  </div>
  {#if error}<p role="alert" class="bg-danger-soft px-3 py-2 text-xs wrap-anywhere">{error}</p>{/if}
</li>
