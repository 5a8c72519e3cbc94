<script lang="ts">
  import Diagram from '../markdown/Diagram.svelte';
  import Picture from './picture/Picture.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { text }: TextViewerProps = $props();
</script>

<div class="h-full overflow-auto *:[[role=alert]]:m-4">
  <Diagram source={text}>
    {#snippet children({ url, width })}
      <Picture
        src={url}
        {width}
        alt="Diagram: {text}"
        kind="diagram"
        failure="Its drawing is not valid SVG."
      />
    {/snippet}
  </Diagram>
</div>
