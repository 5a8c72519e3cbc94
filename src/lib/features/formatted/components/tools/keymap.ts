import { language } from '@codemirror/language';
import { Prec, type Extension, type StateCommand } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';
import { FORMAT_CHORDS } from '$lib/ui/commands/format-chords';
import { FORMAT_COMMANDS, type FormatName } from '../../commands/by-name';
import { linkAddress } from '../../commands/links';
import { markdown } from '../../syntax/language';
import { nesting } from '../view/keys';

const keyOf = (name: keyof typeof FORMAT_CHORDS): string =>
  FORMAT_CHORDS[name].replaceAll('+', '-').replace(/.$/, (key) => key.toLowerCase());

function inSource(command: StateCommand): StateCommand {
  return (target) => target.state.facet(language) !== markdown && command(target);
}

/** The shortcuts for Markdown, both formatted and as source. `editLink` asks for an address. */
export function formatKeymap(editLink: (editor: EditorView) => void): Extension {
  function link(editor: EditorView): boolean {
    const { state } = editor;
    // With nothing to link, the same keys open the palette.
    if (state.selection.main.empty && linkAddress(state) === undefined) return false;
    editLink(editor);
    return true;
  }
  return Prec.high(
    keymap.of([
      ...(Object.keys(FORMAT_COMMANDS) as FormatName[]).map((name) => ({
        key: keyOf(name),
        run: FORMAT_COMMANDS[name],
      })),
      { key: keyOf('Link'), run: link },
      // The formatted editor has this binding itself.
      { key: 'Tab', run: inSource(nesting(true)), shift: inSource(nesting(false)) },
    ]),
  );
}
