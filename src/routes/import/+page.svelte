<script lang="ts">
  import ImportPage from '$lib/features/import/components/ImportPage.svelte';
</script>

<ImportPage />
