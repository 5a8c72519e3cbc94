<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import type { ModelRef } from '$lib/domain/models';
  import Button from '../kit/Button.svelte';
  import { Combobox } from '../kit/combobox/combobox.svelte';
  import Listbox from '../kit/combobox/Listbox.svelte';
  import { formatCount } from '../kit/format';
  import { isSubmitEnter } from '../kit/keys';
  import { phone } from '../kit/media';
  import { getApp } from '../state/app-context';
  import { isSame, searchModels } from './model-search';
  import ModelFacts from './ModelFacts.svelte';

  interface Props {
    value: ModelRef | undefined;
    onchange(ref: ModelRef): void;
    close(): void;
  }

  const MAX_SHOWN = 100;

  const { value, onchange, close }: Props = $props();
  const { connections } = getApp().settings;
  const id = $props.id();

  let query = $state('');
  let field = $state<HTMLInputElement>();
  const matches = $derived(searchModels($connections, query, value));
  const shown = $derived(matches.slice(0, MAX_SHOWN));
  const combobox = new Combobox({
    query: () => query,
    options: () => shown,
    choose: ({ ref }) => {
      onchange(ref);
      close();
    },
  });

  function handleKey(event: KeyboardEvent): void {
    // The picker may be inside a form, which Enter must not submit.
    if (!combobox.handleKey(event) && isSubmitEnter(event)) event.preventDefault();
  }
</script>

<label class="flex items-center gap-2 border-b px-3 text-muted">
  <Search />
  <input
    {@attach (input) => void (phone.current || input.focus())}
    role="combobox"
    aria-label="Search models"
    aria-expanded="true"
    aria-controls={id}
    placeholder="Search models"
    autocomplete="off"
    class="h-10 min-w-0 grow text-ink outline-none touch:h-11 touch:text-[16px]"
    bind:this={field}
    bind:value={query}
    oninput={() => combobox.activate(0)}
    onkeydown={handleKey}
  />
</label>

<Listbox
  {combobox}
  {field}
  {id}
  label="Models"
  class="max-h-72 overflow-y-auto p-1"
  isSelected={({ ref }) => isSame(ref, value)}
  optionClass={() => 'py-1.5'}
>
  {#snippet children({ ref, info, provider })}
    <span class="min-w-0 grow">
      <span class="block truncate">{info.name ?? info.id}</span>
      <ModelFacts {info} {provider} />
    </span>
    {#if isSame(ref, value)}<Check class="text-accent" />{/if}
  {/snippet}
</Listbox>
{#if matches.length === 0}
  <p class="px-3 py-6 text-center text-muted">{query ? 'No model matches.' : 'No model is connected yet.'}</p>
{:else if matches.length > shown.length}
  <p class="px-3 pb-2 text-xs text-muted">Search to see {formatCount(matches.length - shown.length)} more.</p>
{/if}

<div class="flex items-center justify-between gap-2 border-t p-1">
  <Button variant="ghost" icon={Plus} href="#/connect" onclick={close}>Add a provider</Button>
  {#if shown.some(({ info }) => info.price)}<span class="pe-2 text-xs text-muted">
      Prices per million tokens
    </span>{/if}
</div>
