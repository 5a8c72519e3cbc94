<!-- @component A whole number on a page of Settings. -->
<script lang="ts">
  import NumberField from '../kit/fields/NumberField.svelte';

  interface Props {
    label: string;
    hint?: string;
    value: number;
    min: number;
    max: number;
    onchange: (value: number | undefined) => void;
  }

  const field: Props = $props();
</script>

<NumberField whole class="[&_input]:w-28" {...field} />
