<script lang="ts">
  import { tokenLimitOf, type SpendingLimit } from '$lib/domain/spending';
  import NumberField from '../kit/fields/NumberField.svelte';
  import { formatCount } from '../kit/format';

  interface Props {
    legend: string;
    value: SpendingLimit | undefined;
    /** The limit that applies while both fields are empty. */
    fallback?: SpendingLimit;
    onchange: (limit: SpendingLimit | undefined) => void;
  }

  const { legend, value, fallback, onchange }: Props = $props();

  const limit = $derived(value ?? fallback ?? {});
  const tokens = $derived(tokenLimitOf(limit));

  function change(changes: SpendingLimit): void {
    const next = { ...value, ...changes };
    onchange((next.cost ?? next.tokens) ? next : undefined);
  }
</script>

<fieldset class="[&_label]:font-normal [&_label]:text-muted">
  <legend class="mb-1 font-medium">{legend}</legend>
  <div class="grid max-w-md grid-cols-2 items-start gap-4">
    <NumberField
      label="US dollars"
      placeholder={limit.cost?.toString() ?? 'No limit'}
      min={0.001}
      max={100_000}
      value={value?.cost}
      onchange={(cost) => change({ cost })}
    />
    <NumberField
      label="Tokens without a price"
      placeholder={tokens ? formatCount(tokens) : 'No limit'}
      whole
      min={1}
      max={1e11}
      value={value?.tokens}
      onchange={(typed) => change({ tokens: typed })}
    />
  </div>
</fieldset>
