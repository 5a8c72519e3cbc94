import * as z from 'zod';
import { excerpt } from '$lib/base/text';
import { normalisePath } from '$lib/domain/paths';
import { isAllowed } from '$lib/domain/tool-groups';
import { readableText } from '$lib/workspace/files/readable';
import type { AgentScope, Run } from '../run';
import { defineTool, editsSchema } from '../tool';
import { editText, readLines, requireFile, writeText } from './file-access';

const MAX_LISTED = 300;
const MAX_MATCHES = 80;
const MATCH_LENGTH = 200;

const lineNumber = z.int().min(1).optional();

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

/** Models put a folder such as /home/user before a file's path. The result names the file that was read. */
function withoutInventedRoot({ session }: Run, path: string): string {
  const meant = session.workspace.files.value.filter(
    (file) => path.startsWith('/') && path.endsWith(`/${file.path}`),
  );
  return meant.length === 1 && meant[0] ? meant[0].path : path;
}

export const readFile = defineTool({
  name: 'read_file',
  group: 'read',
  inLightSet: true,
  description: 'Read a file, or a range of its lines.',
  input: { path: z.string(), start_line: lineNumber, end_line: lineNumber },
  light: {
    description: 'Looks up what a file says.',
    input: { path: z.string().describe('The name of the file.'), start_line: lineNumber },
  },
  activity: ({ path }) => `Reading ${path ?? 'a file'}`,
  readOnly: true,
  run: async ({ path, start_line, end_line }, run, context) =>
    readLines(run, await requireFile(run, withoutInventedRoot(run, path)), context, start_line, end_line),
});

export const listFiles = defineTool({
  name: 'list_files',
  group: 'read',
  description: 'List the workspace, or one folder.',
  input: { path: z.string().optional() },
  activity: () => 'Listing files',
  readOnly: true,
  run({ path = '' }, { session }) {
    const folder = /^\.?\/?$/.test(path) ? '' : `${normalisePath(path.replace(/\/$/, ''))}/`;
    const files = session.workspace.files.value.filter((file) => `${file.path}/`.startsWith(folder));
    const lines = files.slice(0, MAX_LISTED).map((file) => `${file.path} (${file.revision.size} bytes)`);
    if (files.length > MAX_LISTED)
      lines.push(`[${files.length - MAX_LISTED} more. List one folder to see them.]`);
    return { title: `Listed ${folder || 'files'}`, output: lines.join('\n') || 'There are no files here.' };
  },
});

export const searchFiles = defineTool({
  name: 'search_files',
  group: 'read',
  description: 'Find lines and paths that contain a text, in any letter case.',
  input: { query: z.string().min(1) },
  activity: ({ query }) => `Searching for “${excerpt(query ?? '', 40)}”`,
  readOnly: true,
  async run({ query }, { session: { workspace } }) {
    const wanted = query.toLowerCase();
    const matches: string[] = [];
    for (const file of workspace.files.value) {
      const { path } = file;
      if (matches.length > MAX_MATCHES) break;
      if (path.toLowerCase().includes(wanted)) matches.push(path);
      const text = await readableText(workspace, file).catch(() => undefined);
      if (!text) continue;
      for (const [index, line] of text.split('\n').entries()) {
        const at = matches.length > MAX_MATCHES ? -1 : line.toLowerCase().indexOf(wanted);
        if (at >= 0)
          matches.push(
            `${path}:${index + 1}: ${excerpt(line.slice(Math.max(0, at - MATCH_LENGTH / 2)), MATCH_LENGTH)}`,
          );
      }
    }
    if (matches.length > MAX_MATCHES)
      matches.splice(MAX_MATCHES, Infinity, '[There are more matches. Use a longer query.]');
    return { title: `Searched for “${excerpt(query, 40)}”`, output: matches.join('\n') || 'No matches.' };
  },
});
