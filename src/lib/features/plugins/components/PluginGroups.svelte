<!-- @component The installed plugins. With a `choice`, each has a switch. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import ServerList from '$lib/features/mcp/components/ServerList.svelte';
  import SkillList from '$lib/features/skills/components/SkillList.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';

  const { choice, onwrite }: ComponentProps<typeof SkillList> = $props();
</script>

<SettingsGroup
  title="Skills"
  description="Instructions and scripts that the agent loads when a job calls for them."
>
  <SkillList {choice} {onwrite} />
</SettingsGroup>
<SettingsGroup
  title="MCP servers"
  description="Tools from other services. Each asks for approval until you trust it."
>
  <ServerList {choice} />
</SettingsGroup>
