/** The suggestions that appear after a slash or an `@`. This module loads with the first keystroke. */
import { Combobox } from '../kit/combobox/combobox.svelte';
import type { ConversationView } from '../state/view.svelte';
import { handlesAt } from '../teams/handles';
import type { ComposerState } from './composer-state.svelte';
import { mentionsAt } from './mentions';
import { commandsStarting } from './slash-commands';

export { parseCommand } from './slash-commands';
export { default as Suggestions } from './Suggestions.svelte';

/** One line of the list that opens above the composer. */
export interface Suggestion {
  label: string;
  detail?: string;
  choose(): void;
}

export function suggestionsFor(composer: ComposerState, view: ConversationView): Combobox<Suggestion> {
  return new Combobox({
    query: () => composer.draft.text,
    options: () => [...commands(composer, view), ...mentions(composer, view)],
    choose: (suggestion) => suggestion.choose(),
    completes: true,
  });
}

function commands(composer: ComposerState, view: ConversationView): Suggestion[] {
  const { draft } = composer;
  return commandsStarting(
    draft.text,
    composer.features.all('slashCommands'),
    view.settings.plugins.value,
  ).map(({ name, description, argument }) => ({
    label: argument ? `/${name} ${argument}` : `/${name}`,
    detail: description,
    choose: () => {
      draft.text = `/${name} `;
      if (!argument) void composer.submit();
    },
  }));
}

function mentions({ draft, field }: ComposerState, view: ConversationView): Suggestion[] {
  const { text } = draft;
  const caret = field?.selectionStart ?? text.length;
  const before = text.slice(0, caret);
  const complete = (completed: string): void => {
    field?.setRangeText(completed, 0, caret, 'end');
    draft.text = completed + text.slice(caret);
  };
  return [
    ...handlesAt(before, view).map(({ label, completed }) => ({ label, choose: () => complete(completed) })),
    ...mentionsAt(before, view.files).map(({ file, completed }) => ({
      label: file.path,
      choose: () => {
        complete(completed);
        draft.attach(file.id);
      },
    })),
  ];
}
