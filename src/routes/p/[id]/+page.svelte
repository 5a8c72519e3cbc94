<script lang="ts">
  import { page } from '$app/state';
  import ProjectPage from '$lib/features/projects/components/ProjectPage.svelte';
</script>

{#key page.params.id}
  <ProjectPage id={page.params.id ?? ''} />
{/key}
