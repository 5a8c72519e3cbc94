import * as z from 'zod';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { canvasAt } from '$lib/domain/conversation/folds';
import { fileKindOf, findLanguage } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import type { Run } from '../run';
import { defineTool, editsSchema } from '../tool';
import { FILE_KEYS } from '../tool-arguments';
import { editText, requireFile, withoutInventedRoot, writeText } from './file-access';
import { readPart } from './read-file';

/** The canvas that the model believes is open: the user may have switched since its request was sent. */
async function activeCanvas(run: Run): Promise<WorkspaceFile> {
  const { workspace } = run.session;
  await workspace.checkpoint();
  const file = workspace.get(canvasAt(run.path) ?? '');
  if (!file || file.deleted) throw new Error('No canvas is open. Use open_canvas.');
  return file;
}

/** Models name a file to `edit_canvas` as they do to other tools, and it need not be the open one. */
const FILE_NAMES = Object.fromEntries(FILE_KEYS.map((key) => [key, z.string().optional()]));

export function fileNamedIn(input: Record<string, unknown>): string | undefined {
  return FILE_KEYS.map((key) => input[key]).find(
    (name): name is string => typeof name === 'string' && name !== '',
  );
}

/** The file that a call of `edit_canvas` changes. */
export function editedBy(run: Run, input: Record<string, unknown>): Promise<WorkspaceFile> {
  const name = fileNamedIn(input);
  return name ? requireFile(run, name) : activeCanvas(run);
}

export const openCanvas = defineTool({
  name: 'open_canvas',
  group: 'canvas',
  inLightSet: true,
  description:
    'Show a file in the canvas beside the chat. With content it writes the file; without, it opens an existing one.',
  input: { filename: z.string(), language: z.string().optional(), content: z.string().optional() },
  light: {
    description: 'Writes a new script or document in the canvas.',
    input: {
      filename: z.string().describe('The name, such as script.py or notes.md.'),
      content: z.string().describe('The whole text.'),
    },
  },
  activity: ({ filename, content }) =>
    `${content === undefined ? 'Opening' : 'Writing'} ${filename ?? 'a canvas'}`,
  streamingFile: ({ filename, language, content }) =>
    content === undefined ? undefined : { path: filename ?? '', language, content },
  async run({ filename, language, content }, run): Promise<ToolOutcome> {
    // Models send an empty content where they mean none, and a document or a picture cannot be empty text.
    if (content === undefined || (content === '' && fileKindOf({ path: filename })?.binary)) {
      const { id, path } = await requireFile(run, withoutInventedRoot(run, filename));
      run.session.activate(id);
      return {
        title: `Opened ${path}`,
        output: `The canvas now shows ${path}. Read it if you need its content.`,
        canvas: id,
      };
    }
    const outcome = await writeText(run, filename, content, findLanguage(language ?? '')?.id);
    const { id } = await requireFile(run, filename);
    run.session.activate(id);
    return { ...outcome, canvas: id };
  },
});

export const editCanvas = defineTool({
  name: 'edit_canvas',
  group: 'canvas',
  inLightSet: ({ path }) => canvasAt(path) !== undefined,
  description:
    'Change the open canvas, with edits (each old_text must match once) or with new_content for a full rewrite.',
  input: { edits: editsSchema.optional(), new_content: z.string().optional(), ...FILE_NAMES },
  unlisted: FILE_KEYS,
  light: {
    description: 'Updates the file in the canvas, by replacing one text with another.',
    input: {
      old_text: z.string().describe('The line that must change, as it is now.'),
      new_text: z.string().describe('That line as it should be.'),
    },
  },
  activity: (input, session) => `Editing ${fileNamedIn(input) ?? session.canvas?.path ?? 'the canvas'}`,
  async run({ edits, new_content, ...names }, run) {
    const file = await editedBy(run, names);
    if (edits && !new_content) return editText(run, file, edits);
    if (!edits && new_content !== undefined) return writeText(run, file.path, new_content);
    throw new Error('Give either edits or new_content. An edit needs both old_text and new_text.');
  },
});

export const readCanvas = defineTool({
  name: 'read_canvas',
  group: 'canvas',
  description: 'Get the present text and revision of the open canvas.',
  input: {},
  activity: (_, session) => `Reading ${session.canvas?.path ?? 'the canvas'}`,
  readOnly: true,
  run: async (_, run, context) => readPart(run, await activeCanvas(run), context),
});
