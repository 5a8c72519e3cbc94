<!-- @component Shows the number of the present page, and goes to one that is typed. -->
<script lang="ts">
  import { formatCount } from '../../kit/format';
  import { isSubmitEnter } from '../../kit/keys';

  interface Props {
    /** What a page is called in this kind of file. */
    label?: string;
    page: number;
    count: number;
    ongo: (page: number) => void;
  }

  const { label = 'Page', page, count, ongo }: Props = $props();

  let field: HTMLInputElement;

  function go(wanted: number): void {
    if (wanted >= 0) ongo(wanted);
    field.value = String(page);
  }

  function goToTyped(): void {
    go(parseInt(field.value.normalize('NFKC')));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isSubmitEnter(event)) goToTyped();
    else if (event.key === 'ArrowDown') go(page + 1);
    else if (event.key === 'ArrowUp') go(page - 1);
    else return;
    event.preventDefault();
    field.select();
  }
</script>

<div class="flex shrink-0 items-center gap-1.5 text-xs text-muted tabular-nums">
  <input
    bind:this={field}
    class="input min-h-7 w-12 px-0 py-0.5 text-center touch:min-h-11"
    aria-label={label}
    inputmode="numeric"
    enterkeyhint="go"
    autocomplete="off"
    value={page}
    onfocus={() => field.select()}
    onchange={goToTyped}
    {onkeydown}
  />
  <span>of {formatCount(count)}</span>
</div>
