<script lang="ts">
  import { page } from '$app/state';
  import { getFeatures } from '$lib/ui/features.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import SettingsPage from '$lib/ui/settings/SettingsPage.svelte';

  const features = getFeatures();
</script>

<!-- The sections are in the features' tables, so the page waits for those, and says so if they cannot load. -->
<Lazy
  load={() => features.load().then(() => ({ default: SettingsPage }))}
  props={{ sectionId: page.params.section }}
  quiet
/>
