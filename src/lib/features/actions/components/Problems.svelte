<!-- @component Checks the text against a schema, again at every pause in typing, and marks the lines that break it. -->
<script lang="ts">
  import { setDiagnostics } from '@codemirror/lint';
  import type { EditorView } from '@codemirror/view';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { languageOf } from '$lib/domain/file-kinds';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { isDataFormat } from '$lib/workspace/formats/data/convert';
  import { validate, type Problem } from '$lib/workspace/formats/data/validate';
  import { fixProblems } from '../definitions';
  import { askAgent } from './ai-actions';
  import { validations, type Validation } from './validations';

  const props: { open: OpenFile; editor: EditorView; check: Validation } = $props();

  const MAX_SHOWN = 100;
  const { open, editor, check } = untrack(() => ({ ...props }));
  const schema = $derived(open.view.files.find(({ id }) => id === check.schema));
  const firstDoc = editor.state.doc;
  let result = $state.raw<{ problems: Problem[]; failure?: string }>();
  const shown = $derived(result?.problems.slice(0, MAX_SHOWN) ?? []);
  const fix = $derived(fixProblems(schema?.path ?? '', shown));

  async function findProblems(): Promise<Problem[]> {
    const { doc } = editor.state;
    const [format, schemaFormat] = [open.language.id, schema && languageOf(schema).id];
    if (!schemaFormat || !isDataFormat(schemaFormat)) throw new Error('The schema is gone.');
    if (!isDataFormat(format)) throw new Error('Only JSON, YAML, TOML and CSV can be validated.');
    return validate(
      { text: doc.toString(), format, range: check.range },
      { text: await open.workspace.readText(check.schema), format: schemaFormat },
    );
  }

  function mark(problems: Problem[]): void {
    const { doc } = editor.state;
    const diagnostics = problems.map(({ line, message }) => {
      const { to, text } = doc.line(Math.min(line, doc.lines));
      return { from: to - text.trimStart().length, to, message, severity: 'error' as const };
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }

  // Reading the files makes this run again at every revision of any file, including the schema.
  $effect(() => {
    if (open.view.files.length === 0) return;
    // The selected range is no longer valid once the text changes, so its validation ends.
    if (check.range && editor.state.doc !== firstDoc) return validations.set(open, undefined);
    let stale = false;
    void findProblems()
      .then((problems) => ({ problems }))
      .catch((error: unknown) => ({ problems: [], failure: messageOf(error) }))
      .then((found) => stale || mark((result = found).problems.slice(0, MAX_SHOWN)));
    return () => (stale = true);
  });

  onDestroy(() => queueMicrotask(() => mark([])));
</script>

{#if result}
  {const count = $derived(result.problems.length)}
  <section aria-label="Validation" class="flex max-h-56 shrink-0 flex-col border-t bg-side">
    <div class="flex items-center gap-2 py-1.5 ps-4 pe-2">
      {#if count > 0 || result.failure}<CircleAlert class="text-danger" />{:else}<CircleCheck
          class="text-accent"
        />{/if}
      <p role="status" class="min-w-0 grow font-medium wrap-anywhere">
        {result.failure ?? `${count > 0 ? formatCount(count, 'problem') : 'Valid'} against ${schema?.path}`}
        {#if count > MAX_SHOWN}<span class="font-normal text-muted">
            (the first {MAX_SHOWN} are shown)
          </span>{/if}
      </p>
      {#if count > 0}<Button size="sm" onclick={() => attempt(() => askAgent(open, fix))}>
          {fix.label}
        </Button>{/if}
      <IconButton
        icon={X}
        size="sm"
        label="Close validation"
        onclick={() => validations.set(open, undefined)}
      />
    </div>
    <ul class="overflow-y-auto px-2 pb-2 empty:hidden">
      {#each shown as { line, message }, index (index)}
        <li>
          <button class="row items-baseline py-1.5" onclick={() => open.view.showLine(open.id, line)}>
            <span class="min-w-14 shrink-0 text-muted tabular-nums">Line {line}</span>
            <span class="min-w-0 wrap-anywhere">{message}</span>
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}
