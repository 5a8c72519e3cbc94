<script lang="ts">
  import ImportPage from '$lib/ui/import/ImportPage.svelte';
</script>

<ImportPage />
