import { fromStore } from 'svelte/store';
import type { ContextUse } from '$lib/agent/compaction/measure';
import type { ConversationView } from '../state/view.svelte';

/** Follows how full a conversation's context window is. Create it while a component initialises. */
export class ContextState {
  /** Undefined until measured, and while there is no model. */
  use = $state.raw<ContextUse>();

  /** Measuring loads the agent and its tools, so it waits until `wanted`. */
  constructor(view: ConversationView, wanted: () => boolean = () => true) {
    const { app: services, session } = view;
    const paths = fromStore(session.conversation.path);
    $effect(() => {
      const [path, config] = [paths.current, view.meta];
      if (!wanted() || !view.model) return void (this.use = undefined);
      let current = true;
      void Promise.all([import('$lib/agent/prompt/setup'), import('$lib/agent/compaction/measure')])
        .then(async ([{ setupOf }, { measureContext }]) =>
          measureContext(path, await setupOf({ services, session, path }, config)),
        )
        .catch(() => undefined)
        .then((use) => current && (this.use = use));
      return () => (current = false);
    });
  }
}
