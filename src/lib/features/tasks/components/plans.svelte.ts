import { fromStore } from 'svelte/store';
import { promptText } from '$lib/ui/kit/overlays/ask';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { artifactsOf } from '../artifacts';
import { tasksAt } from '../log';
import type { Artifact, Task, TaskAction } from '../model';

/** The tasks of the version on screen, and what the user can do to them. Changes that wait in the inbox show at once. */
export class Plans {
  readonly tasks: Task[];
  readonly #view: ConversationView;

  constructor(view: ConversationView) {
    const { session } = view;
    const [path, inbox] = [fromStore(session.conversation.path), fromStore(session.conversation.inbox)];
    this.#view = view;
    this.tasks = $derived(
      tasksAt(
        { session, path: path.current },
        inbox.current.flatMap((entry) => (entry.kind === 'task' ? entry.change : [])),
      ),
    );
  }

  artifactsOf(task: Task): Artifact[] {
    const present = Object.fromEntries(this.#view.files.map((file) => [file.id, file]));
    return artifactsOf(this.#view.session.workspace, task).map((file) => present[file.id] ?? file);
  }

  change({ id }: Pick<Task, 'id'>, action: TaskAction): void {
    this.#view.request({ kind: 'task', change: { ...action, task: id } });
  }

  async retry(task: Task, step: number): Promise<void> {
    const note = await promptText({
      title: `Retry step ${step}`,
      message: task.steps[step - 1]?.text,
      label: 'Note for the agent (optional)',
      action: 'Retry',
      allowEmpty: true,
    });
    if (note === undefined) return;
    this.change(task, { action: 'step', step, status: 'pending', note: note || undefined });
    this.#view.closePanel();
  }

  async complete(task: Task): Promise<void> {
    const reason = await promptText({
      title: 'Complete the task',
      message: task.goal,
      label: 'Summary (optional)',
      action: 'Complete',
      allowEmpty: true,
    });
    if (reason !== undefined) this.change(task, { action: 'complete', reason: reason || undefined });
  }

  /** Stops the task and the agent, which would otherwise keep following the plan. */
  stop(task: Task): void {
    this.#view.app.runs.stop(this.#view.session.id);
    this.change(task, { action: 'stop' });
  }
}
