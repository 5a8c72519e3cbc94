<script lang="ts">
  import { page } from '$app/state';
  import { getFeatures } from '$lib/ui/features.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';

  const features = getFeatures();
</script>

<!-- The sections are in the features' tables, so the page waits for those, and says so if they cannot load. -->
<Lazy
  load={() => features.with(import('$lib/ui/settings/SettingsPage.svelte'))}
  props={{ sectionId: page.params.section }}
  quiet
/>
