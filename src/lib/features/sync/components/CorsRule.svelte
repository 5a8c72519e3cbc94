<script lang="ts">
  import { backendOf } from '$lib/sync/backends/backends';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';

  const rule = backendOf().corsRule(location.origin);
</script>

<figure class="rounded-xl border bg-side">
  <figcaption class="flex items-center justify-between gap-2 border-b py-1 ps-3 pe-1.5 text-xs text-muted">
    Paste this in the bucket’s CORS settings
    <CopyButton text={rule} label="Copy the CORS rule" />
  </figcaption>
  <pre class="p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{rule}</pre>
</figure>
