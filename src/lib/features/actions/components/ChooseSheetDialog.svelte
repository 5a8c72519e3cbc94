<!-- @component Asks which sheet of a workbook to convert, and answers with its index. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';

  interface Props {
    sheets: { name: string; hidden: boolean }[];
    allowAll: boolean;
    onanswer: (sheet?: number | 'all') => void;
  }

  const { sheets, allowAll, onanswer }: Props = $props();

  const options = $derived([
    ...sheets.map(({ name, hidden }, index) => ({
      value: String(index),
      label: hidden ? `${name} (hidden)` : name,
    })),
    ...(allowAll ? [{ value: 'all', label: 'All sheets' }] : []),
  ]);
  let value = $state(
    untrack(() =>
      String(
        Math.max(
          0,
          sheets.findIndex(({ hidden }) => !hidden),
        ),
      ),
    ),
  );
</script>

<Dialog title="Convert a sheet" size="sm" onclose={() => onanswer()}>
  <Select label="Sheet" {options} bind:value />
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button variant="primary" onclick={() => onanswer(value === 'all' ? value : Number(value))}>
      Convert
    </Button>
  {/snippet}
</Dialog>
