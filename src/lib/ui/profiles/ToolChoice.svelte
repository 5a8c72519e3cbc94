<script lang="ts">
  import { TOOL_GROUPS, type ToolGroup } from '$lib/domain/tool-groups';
  import Checkbox from '../kit/Checkbox.svelte';

  const ALL = TOOL_GROUPS.map(({ id }) => id);

  const { value = ALL, onchange }: { value?: ToolGroup[]; onchange: (tools: ToolGroup[]) => void } = $props();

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
</fieldset>
