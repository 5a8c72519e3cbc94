/** Lets the agent save a Markdown file in another format, beside its source. */
import * as z from 'zod';
import type { Run } from '$lib/agent/run';
import { defineTool } from '$lib/agent/tool';
import { requireFile, withoutInventedRoot } from '$lib/agent/tools/file-access';
import type { WorkspaceFile } from '$lib/domain/files';
import { freePath, withoutExtension } from '$lib/domain/paths';
import { OnlyPrintableError } from './document';
import { FORMATS, isExportable, type ExportFormat } from './formats';

const NAME = 'export_file';
const MAX_NOTES = 20;
const OTHER_NAMES: [RegExp, ExportFormat['extension']][] = [
  [/\bpdf\b/i, 'pdf'],
  [/word|\bdocx?\b/i, 'docx'],
  [/web|\bhtml?\b/i, 'html'],
];

/** Models also name a format as the user did, such as "Word" or ".PDF". */
function extensionNamed(format: unknown): unknown {
  return OTHER_NAMES.find(([pattern]) => pattern.test(String(format)))?.[1] ?? format;
}

/** Whether the file holds just what a call in any branch wrote there, so that nothing is lost by replacing it. */
function isEarlierExport({ session }: Run, { id, revision }: WorkspaceFile): boolean {
  return session.conversation.tree
    .ofKind('tool-result')
    .some(
      (event) =>
        event.tool === NAME &&
        event.changes?.some((change) => change.id === id && change.hash === revision.hash),
    );
}

/** The source's name with the new extension. If another file has that, such as the original in Word, it gains a suffix. */
function targetOf(run: Run, stem: string, extension: string): string {
  const { workspace } = run.session;
  const isTaken = (path: string): boolean => {
    const file = workspace.find(path);
    return file ? !isEarlierExport(run, file) : workspace.freePath(path) !== path;
  };
  const plain = `${stem}.${extension}`;
  return isTaken(plain) ? freePath(`${stem}-exported.${extension}`, isTaken) : plain;
}

/** Only the user can print, so the model is told what it can do. */
function withAdvice(error: unknown): never {
  if (!(error instanceof OnlyPrintableError)) throw error;
  const advice =
    'No PDF was saved. Leave the text as it is. Export docx or html instead, or tell the user to choose Export, PDF and then Print in the canvas.';
  throw new Error(`${error.message} ${advice}`, { cause: error });
}

export const exportFile = defineTool({
  name: NAME,
  group: 'write',
  description: 'Save a Markdown file, with its pictures, as Word, PDF or a web page beside it.',
  input: {
    path: z.string(),
    format: z.preprocess(extensionNamed, z.enum(FORMATS.map(({ extension }) => extension))),
  },
  activity: ({ path }) => `Exporting ${path ?? 'a file'}`,
  async run({ path, format: extension }, run) {
    const { session, signal } = run;
    const { workspace } = session;
    const file = await requireFile(run, withoutInventedRoot(run, path));
    if (!isExportable(file))
      throw new Error(`${file.path} is not Markdown. Give the path of the Markdown file to export.`);
    const format = FORMATS.find((each) => each.extension === extension) as ExportFormat;
    const { exportDocument } = await import('./export-document');
    const { bytes, notes } = await exportDocument(workspace, file, format, { signal }).catch(withAdvice);

    await workspace.checkpoint();
    const stem = withoutExtension(file.path);
    const target = targetOf(run, stem, extension);
    const { change } = await workspace.write(target, bytes, { author: 'agent', origin: 'export', signal });
    const output = [
      `Saved ${change.path}. The user can download it from the chat.`,
      ...(target === `${stem}.${extension}`
        ? []
        : [`${stem}.${extension} is another file, and was left as it is.`]),
      ...notes.slice(0, MAX_NOTES),
      ...(notes.length > MAX_NOTES ? [`There are ${notes.length - MAX_NOTES} more such notes.`] : []),
    ];
    return { title: `Exported ${file.path} as ${change.path}`, output: output.join('\n'), changes: [change] };
  },
});
