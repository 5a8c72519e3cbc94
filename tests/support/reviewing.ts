/** A file that is open for review, as an editor would hold it. */
import { undoOwnTyping } from '$lib/ui/canvas/editor/undo';
import { FileReview } from '$lib/features/review/file-review';
import type { Workspace } from '$lib/workspace/files/workspace';

const TYPING = Symbol('typing');

export async function openForReview(workspace: Workspace, path: string) {
  const { id } = workspace.find(path)!;
  const handle = await workspace.openCanvas(id);
  const canvas = handle.value;
  const undo = undoOwnTyping(canvas.text);
  const history = undo.manager;
  history.addTrackedOrigin(TYPING);
  const review = new FileReview(workspace, id, canvas, history);
  const unwatch = review.watch(() => undefined);
  return {
    id,
    canvas,
    review,
    history,
    type(at: number, text: string, deleting = 0) {
      history.stopCapturing();
      canvas.text.doc!.transact(() => {
        if (deleting) canvas.text.delete(at, deleting);
        canvas.text.insert(at, text);
      }, TYPING);
    },
    /** Each change as "old → new". */
    async marks() {
      const changes = await review.changes();
      return changes.map(({ from, to, old }) => `${old} → ${canvas.text.toJSON().slice(from, to)}`);
    },
    async revert(index: number) {
      await review.revert([(await review.changes())[index].id]);
    },
    async keep(index: number) {
      await review.keep([(await review.changes())[index].id]);
    },
    async close() {
      unwatch();
      undo.destroy();
      await workspace.checkpoint();
      handle.release();
    },
  };
}

/** Writes as the agent does, from the file's present text. */
export async function agentEdits(workspace: Workspace, path: string, edit: (text: string) => string) {
  await workspace.checkpoint();
  const { id, revision } = workspace.find(path)!;
  const text = edit(await workspace.readText(id));
  return (await workspace.write(path, text, { author: 'agent', base: revision.hash })).change;
}
