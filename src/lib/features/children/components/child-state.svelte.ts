import type { App } from '$lib/app';
import type { Unsubscribe } from '$lib/base/signal';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import type { Session } from '$lib/workspace/session';
import { changedPaths } from '../copies/changes';
import { childOutcome } from '../log';
import { pushedTreeOf, repositoryOf, uncommittedPaths } from '../repository/outcome';

/** Follows a child conversation while its card is on screen. */
export class ChildState {
  session = $state.raw<Session>();
  title = $state<string>();
  outcome = $state.raw<ReturnType<typeof childOutcome>>();
  /** The paths of the files that the child has changed and that have not been applied to the parent. */
  changed = $state.raw<string[]>([]);
  /** The child's checkout, once a commit has been pushed from it. */
  tree = $state.raw<WorkingTree>();
  /** Whether there are changes that can still be applied or committed. */
  hasPending = $state(false);
  #reads = 0;

  follow(app: App, id: string, parent: Session): Unsubscribe {
    const stopping = app.sessions.open(id).then((handle) => {
      const session = (this.session = handle.value);
      const { conversation, workspace, deleted } = session;
      const sources = [
        conversation.path,
        conversation.meta,
        workspace.files,
        deleted,
        parent.workspace.files,
      ];
      const stops = sources.map((source) => source.subscribe(() => void this.#read(session, parent)));
      app.runs.recover(session);
      return () => {
        for (const stop of stops) stop();
        handle.release();
      };
    });
    return () => void stopping.then((stop) => stop());
  }

  async #read(session: Session, parent: Session): Promise<void> {
    const read = ++this.#reads;
    this.title = session.conversation.meta.value.title;
    this.outcome = childOutcome(session);
    // A deleted child's files are deleted too, possibly before the child itself.
    const changed = session.deleted.value
      ? []
      : await changedPaths(session, parent.workspace).catch(() => []);
    const tree = session.deleted.value ? undefined : repositoryOf(session);
    const pending = tree ? await uncommittedPaths(tree).catch(() => []) : changed;
    if (read !== this.#reads) return;
    this.changed = changed;
    this.tree = session.deleted.value ? undefined : pushedTreeOf(session);
    this.hasPending = pending.length > 0;
  }
}
