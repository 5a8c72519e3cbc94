import type { ActionTarget, UserMessage } from '$lib/domain/conversation/events';
import { languageOf } from '$lib/domain/file-kinds';
import { linesLabel } from '$lib/domain/file-places';
import type { WorkspaceFile } from '$lib/domain/files';
import { withoutExtension } from '$lib/domain/paths';
import type { Session } from '$lib/workspace/session';
import type { AgentAction } from './definitions';
import { tableHeaderAbove } from './target-text';

/** A longer text is left for the model to read with its tools. */
export const MAX_SENT_CHARACTERS = 40_000;
/** A longer file is quicker to edit than to write out again. */
const MAX_REPEATED_CHARACTERS = 3000;

export interface ActionSource {
  file: WorkspaceFile;
  /** The file's present text, with its own line ends. */
  content: string;
  /** The selected part of `content`. */
  range?: ActionTarget['range'];
}

/** The path of a new file next to the source: `report.py` gives `report.go`. */
export function siblingPath(path: string, extension: string): string {
  return `${withoutExtension(path)}.${extension}`;
}

/** Builds the message for an action. It holds the text to work on, and the target that the answer is written to. */
export async function actionMessage(
  session: Session,
  action: AgentAction,
  source: ActionSource,
  choice = '',
): Promise<UserMessage> {
  const { file, content, range } = source;
  const text = range ? content.slice(range.from, range.to) : content;
  if (!text.trim())
    throw new Error(range ? 'The selection is blank.' : `${file.path} is empty. Write something first.`);
  const subject = range ? `${lineRangeLabel(content, range)} of ${file.path}` : file.path;
  const extension = action.newFile?.(choice);
  const newFile = extension && session.workspace.freePath(siblingPath(file.path, extension));
  const request = action.request(subject, choice);
  const state = { id: file.id, path: file.path, hash: await session.putBlob(content) };
  const target = { ...state, range, newFile };

  if (text.length > MAX_SENT_CHARACTERS) {
    const where = newFile
      ? `Put the result in a new canvas named ${newFile}.`
      : 'Change only that, with edit_file.';
    const instruction = `${action.guidance}\nRead ${subject} with read_file.${action.keepsText ? '' : ` ${where}`}`;
    return { text: request, instruction, target };
  }
  const header = tableHeaderAbove(file, content, range);
  // A small model follows best what it reads last.
  const instruction = [
    header && `The header of its table, which stays as it is:\n${header}`,
    `The text of ${subject}:\n${fenced(text, languageOf(file).id)}`,
    action.keepsText ? action.guidance : `${action.guidance} ${replyInstruction(source, newFile)}`,
  ];
  return {
    text: request,
    instruction: instruction.filter(Boolean).join('\n\n'),
    target,
    seen: range ? undefined : [state],
  };
}

/** Tells the model in what form to give its result. */
function replyInstruction({ file, content, range }: ActionSource, newFile?: string): string {
  if (newFile) return `Reply with all of the new file ${newFile} in one code block.`;
  if (range) return 'Reply with only the new version of that text in one code block, indented as it is.';
  return content.length > MAX_REPEATED_CHARACTERS
    ? `Change ${file.path} with edit_canvas, or else reply with the whole new file in one code block.`
    : 'Reply with the whole new text in one code block.';
}

function lineRangeLabel(content: string, { from, to }: { from: number; to: number }): string {
  const lineAt = (offset: number): number => content.slice(0, offset).split('\n').length;
  return linesLabel(lineAt(from), lineAt(to - 1));
}

function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}
