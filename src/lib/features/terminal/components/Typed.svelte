<!-- @component A command as it was typed, after its prompt. -->
<script lang="ts">
  import { shortPath } from '../paths';

  const { cwd, code }: { cwd: string; code: string } = $props();
</script>

<p dir="ltr" class="font-mono text-[12.5px]/5 wrap-anywhere whitespace-pre-wrap">
  <span class="text-accent">{shortPath(cwd)} $</span>
  <span class="font-semibold">{code}</span>
</p>
