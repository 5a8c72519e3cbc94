<script lang="ts">
  import type { TextViewerProps } from '../feature';
  import Diagram from '../markdown/Diagram.svelte';

  const { text }: TextViewerProps = $props();
</script>

<div class="p-4"><Diagram source={text} /></div>
