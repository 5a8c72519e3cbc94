<script lang="ts">
  const { label }: { label?: string } = $props();
</script>

<span
  role={label ? 'img' : undefined}
  aria-label={label}
  class="inline-block size-3.5 shrink-0 animate-spin rounded-full border-[1.5px] border-current/25 border-t-current"
></span>
