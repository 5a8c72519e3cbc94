import * as z from 'zod';
import { isAllowed } from '$lib/domain/tool-groups';
import type { AgentScope } from '../run';
import { defineTool, editsSchema } from '../tool';
import { editText, requireFile, writeText } from './file-access';

/** The canvas tools write files too, so a small model needs these only where it may not use the canvas. */
function lacksCanvas({ agent }: AgentScope): boolean {
  return !isAllowed('canvas', agent.tools);
}

export const writeFile = defineTool({
  name: 'write_file',
  group: 'write',
  inLightSet: lacksCanvas,
  description: 'Create or rewrite a workspace file.',
  input: { path: z.string(), content: z.string() },
  activity: ({ path }) => `Writing ${path ?? 'a file'}`,
  run: ({ path, content }, run) => writeText(run, path, content),
});

export const editFile = defineTool({
  name: 'edit_file',
  group: 'write',
  inLightSet: lacksCanvas,
  description: 'Replace text in a file. Each old_text must match once.',
  input: { path: z.string(), edits: editsSchema },
  activity: ({ path }) => `Editing ${path ?? 'a file'}`,
  run: async ({ path, edits }, run) => editText(run, await requireFile(run, path), edits),
});
