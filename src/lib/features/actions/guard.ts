import type { Run } from '$lib/agent/run';
import type { Tool } from '$lib/agent/tool';
import { editedBy, fileNamedIn } from '$lib/agent/tools/canvas-tools';
import { isObject } from '$lib/base/json';
import { changesIn } from '$lib/domain/conversation/folds';
import { normalised } from '$lib/workspace/merging/line-ends';
import { rejectionReason } from './check-replacement';
import { actionAt, type ActionRequest } from './intent';
import { originalOf } from './target-text';

/** The tools of these groups can change a file. So can `edit_canvas`, and `open_canvas` when it is given content. */
const WRITING_GROUPS: Tool['group'][] = ['write', 'code', 'children'];

/**
 * Checks a tool call during an AI Action as strictly as a code block in a reply. Throws what the model should be told.
 */
export async function guardAction(run: Run, { spec, group }: Tool, input: unknown): Promise<void> {
  const action = actionAt(run.path);
  if (!action || !isObject(input)) return;
  const tool = spec.name;
  const content = tool === 'edit_canvas' ? input.new_content : input.content;
  const writes =
    WRITING_GROUPS.includes(group) ||
    tool === 'edit_canvas' ||
    (tool === 'open_canvas' && content !== undefined);
  if (!writes) return;
  if (action.intent === 'question')
    throw new Error('The user only asked a question, so nothing was run or changed. Answer it in words.');
  if (action.intent === 'critique')
    throw new Error('The user asked for comments, so nothing was run or changed. Use add_comment.');
  if (action.intent === 'offer')
    throw new Error(
      'Nothing was changed. Reply with the new text in one code block, for the user to review.',
    );

  const { target, turn } = action;
  const name = fileNamedIn(input);
  const file = tool === 'edit_canvas' ? await editedBy(run, input) : name && run.session.workspace.find(name);
  if (!file) return;
  if (file.id !== target.id) {
    if (name || turn.some((event) => event.kind === 'tool-result' && event.canvas === file.id)) return;
    throw new Error(
      `Nothing was changed. The user has since opened ${file.path}. Call again with the filename ${target.path}, or reply with one code block.`,
    );
  }
  if (tool === 'delete_file' || tool === 'move_file')
    throw new Error(`Nothing was changed. ${file.path} must stay where it is, so use edits.`);
  if (typeof content !== 'string' || (content === '' && input.edits)) return;
  const reason = await rewriteRejectionReason(run, action, content);
  if (reason)
    throw new Error(
      `Nothing was changed. This would replace all of ${file.path}, and ${reason}. Use edits, or reply with one code block.`,
    );
}

async function rewriteRejectionReason(
  { services, session }: Run,
  { target, intent, turn }: ActionRequest,
  content: string,
): Promise<string | undefined> {
  if (target.newFile) return `the result belongs in ${target.newFile}`;
  const base = await services.store.blobs.text(target.hash);
  const file = session.workspace.get(target.id) ?? target;
  // After its first edit the model works from a newer text than the one that it was sent.
  if (changesIn(turn).some(({ id }) => id === target.id)) {
    const present = await session.workspace.readText(target.id);
    return rejectionReason(content, originalOf(file, present, undefined, target.range ? 'amend' : intent));
  }
  const original = originalOf(file, base, target.range, intent);
  const [text = '', head = '', tail = ''] = [content, original.before, original.after].map((each) =>
    normalised(each).trim(),
  );
  if (!text.startsWith(head) || !text.endsWith(tail)) return 'it changes text outside the selection';
  return rejectionReason(text.slice(head.length, text.length - tail.length), original);
}
