import { languageOf } from '$lib/domain/file-kinds';
import { liveText } from '$lib/ui/canvas/live-text';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { promptText } from '$lib/ui/kit/overlays/ask';
import type { MenuAction, MenuItem } from '$lib/ui/kit/types';
import { ACTIONS, type AgentAction, type CanvasAction } from '../definitions';
import { actionMessage, siblingPath, type ActionSource } from '../message';
import { conversionChoices } from './conversion';
import { validations } from './validations';

/** An action as the toolbar offers it: it runs at once, or opens a menu of choices. */
export type Offer = MenuAction | { label: string; choices: MenuItem[]; disabled?: boolean };

export function offersFor(open: OpenFile): Offer[] {
  return ACTIONS[open.language.category].map((action) => offerOf(open, action));
}

function offerOf(open: OpenFile, action: CanvasAction): Offer {
  const { label } = action;
  if ('exact' in action) {
    const selected = (): ActionSource => sourceOf(open, open.selection);
    return {
      label,
      choices: action.exact === 'validate' ? schemaChoices(open) : conversionChoices(open, selected),
      disabled: action.exact === 'convert' && isEmpty(open),
    };
  }
  if (!action.languages) return { label, onselect: () => askAgent(open, action) };
  const choices = action.languages
    .filter(({ id }) => id !== open.language.id)
    .map(({ name }) => ({ label: name, onselect: () => askAgent(open, action, name) }));
  return { label, choices };
}

/** What is typed into an empty file counts before it is a revision. */
function isEmpty({ file, canvas }: OpenFile): boolean {
  return file.revision.size === 0 && !(canvas && liveText(canvas)());
}

/** The editor counts a line end as one character, where the file may have two. */
function sourceOf({ file, canvas }: OpenFile, selection: ActionSource['range']): ActionSource {
  if (!canvas) throw new Error(`${file.path} is not open in the editor.`);
  const { content } = canvas;
  const crlf = content.length !== canvas.text.length;
  const inFile = (offset: number): number =>
    crlf ? canvas.text.toJSON().slice(0, offset).replaceAll('\n', '\r\n').length : offset;
  return { file, content, range: selection && { from: inFile(selection.from), to: inFile(selection.to) } };
}

export async function askAgent(open: OpenFile, action: AgentAction, given?: string): Promise<void> {
  const source = sourceOf(open, action.wholeFile ? undefined : open.selection);
  const { question } = action;
  const choice = question ? await promptText({ title: action.label.replace('…', ''), ...question }) : given;
  if (question && choice === undefined) return;
  open.view.send(await actionMessage(open.view.session, action, source, choice));
  // The action has taken the selection, which must not go with the next message too.
  open.sink.refresh(undefined);
  open.show('editor');
  // The answer to a question, and any failure, appear in the chat.
  open.view.showChat();
}

function schemaChoices(open: OpenFile): MenuItem[] {
  const isNamedSchema = (path: string): number => Number(/schema/i.test(path));
  const schemas = open.view.files
    .filter((file) => file.id !== open.id && !file.revision.binary && languageOf(file).schema)
    .sort((a, b) => isNamedSchema(b.path) - isNamedSchema(a.path));
  return [
    {
      heading: schemas.length > 0 ? 'Choose the schema' : 'There is no JSON or YAML file to use as a schema',
    },
    ...schemas.map(({ id, path }) => ({
      label: path,
      onselect: () => {
        validations.set(open, { schema: id, range: open.selection });
        open.show('editor');
      },
    })),
    {
      label: 'Write a new schema',
      onselect: () => open.view.session.newCanvas(siblingPath(open.file.path, 'schema.json')),
    },
  ];
}
