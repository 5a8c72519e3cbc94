<script lang="ts">
  import { page } from '$app/state';
  import SettingsPage from '$lib/ui/settings/SettingsPage.svelte';
</script>

<SettingsPage sectionId={page.params.section} />
