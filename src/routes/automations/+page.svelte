<script lang="ts">
  import AutomationsPage from '$lib/ui/automations/AutomationsPage.svelte';
</script>

<AutomationsPage />
