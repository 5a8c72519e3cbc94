<script lang="ts">
  import PluginGroups from './PluginGroups.svelte';
</script>

<PluginGroups />
<p class="border-t pt-4 text-xs text-muted">
  Switch these on under Plugins in a conversation’s menu, or for every conversation of an
  <a class="link" href="#/settings/profiles">agent profile</a>.
</p>
