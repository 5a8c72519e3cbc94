<script lang="ts">
  import Diagram from '../markdown/Diagram.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { text }: TextViewerProps = $props();
</script>

<div class="p-4"><Diagram source={text} /></div>
