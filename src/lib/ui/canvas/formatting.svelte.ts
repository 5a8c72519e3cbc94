import type { Extension } from '@codemirror/state';
import { messageOf } from '$lib/base/errors';
import type { Features } from '../features.svelte';
import { toast } from '../kit/toast';
import type { FormattedFile, Formatting } from './editor/formatting';

const SOURCE_KEY = 'easel-markdown-source';

let prefersSource = $state(localStorage.getItem(SOURCE_KEY) !== null);
let formatting = $state.raw<Formatting>();

/** Whether a text in this language is shown formatted. Markdown is, unless the user last chose Source on this device. */
export function showsFormatted(language: string): boolean {
  return language === 'markdown' && !prefersSource;
}

export function chooseFormatted(formatted: boolean): void {
  prefersSource = !formatted;
  if (formatted) localStorage.removeItem(SOURCE_KEY);
  else localStorage.setItem(SOURCE_KEY, 'yes');
}

/** The extension that formats a file, or 'loading' until its code has arrived. If that fails, Markdown stays source. */
export function formattingOf(features: Features, file: FormattedFile): Extension | 'loading' {
  if (formatting) return formatting(file);
  const load = features.tables.find((tables) => tables.formatting)?.formatting;
  load?.().then(
    (module) => (formatting = module.formatted),
    (error: unknown) => {
      prefersSource = true;
      toast(`Markdown is shown as source, because formatting could not be loaded. ${messageOf(error)}`);
    },
  );
  return 'loading';
}
