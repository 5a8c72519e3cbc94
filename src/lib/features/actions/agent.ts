import type { AgentFeature } from '$lib/agent/feature';
import { actionAt } from './intent';

export default {
  /** If the model answers an AI Action with a code block and calls no tool, the block is applied to the file. */
  async onRequest(_run, _request, next) {
    const work = await next();
    if (!work) return undefined;
    return async (run) => {
      await work(run);
      if (actionAt(run.path)) await (await import('./apply-answer')).applyCodeBlock(run);
    };
  },

  /** An AI Action has a turn to itself, since the last reply of that turn is written to its file. */
  turnRules(run) {
    const action = actionAt(run.path);
    if (!action) return undefined;
    return {
      allowsHandOver: action.intent === 'question',
      checkCall: async (tool, input) => (await import('./guard')).guardAction(run, tool, input),
    };
  },
} satisfies AgentFeature;
