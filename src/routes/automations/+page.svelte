<script lang="ts">
  import AutomationsPage from '$lib/features/automations/components/AutomationsPage.svelte';
</script>

<AutomationsPage />
