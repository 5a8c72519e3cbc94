<script lang="ts">
  import { toolLimitsOf } from '$lib/agent/prompt/light-set';
  import type { ModelInfo } from '$lib/domain/models';
  import { TOOL_GROUPS, type ToolGroup } from '$lib/domain/tool-groups';
  import Checkbox from '../kit/fields/Checkbox.svelte';

  const ALL = TOOL_GROUPS.map(({ id }) => id);

  interface Props {
    /** The model that will get the tools, if it is known. */
    info?: ModelInfo;
    value?: ToolGroup[];
    onchange: (tools: ToolGroup[]) => void;
  }

  const { info, value = ALL, onchange }: Props = $props();
  const limits = $derived(info && toolLimitsOf(info, value));

  function allow(group: ToolGroup, allowed: boolean): void {
    onchange(ALL.filter((id) => (id === group ? allowed : value.includes(id))));
  }
</script>

<fieldset>
  <legend class="mb-1 font-medium">Allowed tools</legend>
  <div class="grid grid-cols-2 gap-x-4">
    {#each TOOL_GROUPS as { id, label } (id)}
      <Checkbox {label} checked={value.includes(id)} onchange={(allowed) => allow(id, allowed)} />
    {/each}
  </div>
  {#if limits}<p class="mt-1 text-xs text-warning">{limits}</p>{/if}
</fieldset>
