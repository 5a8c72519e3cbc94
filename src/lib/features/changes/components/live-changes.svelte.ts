import { untrack } from 'svelte';
import { throttle } from '$lib/base/async';
import { Job } from '$lib/ui/kit/job.svelte';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { WorkspaceChange } from '../scopes';

/** A script can write thousands of files, one after another. */
const REFRESH_MS = 120;

/** A list of changes that follows the workspace. Create it while a component starts. */
export class LiveChanges {
  /** Undefined until they are first known. */
  files = $state.raw<WorkspaceChange[]>();
  readonly #job = new Job();

  /** `find` also runs again when any state changes that it reads at once. */
  constructor(workspace: () => Workspace, find: () => Promise<WorkspaceChange[]>) {
    let round = $state(0);
    $effect(() => {
      const refresh = throttle(REFRESH_MS, () => round++);
      const stop = workspace().files.subscribe(refresh.schedule);
      return () => {
        stop();
        refresh.cancel();
      };
    });
    $effect(() => {
      void round;
      const finding = find();
      void untrack(() =>
        this.#job.run(async (signal) => {
          const files = await finding;
          if (!signal.aborted) this.files = files;
        }),
      );
    });
  }

  get error(): string | undefined {
    return this.#job.error;
  }
}
