import type { AgentFeature } from '$lib/agent/feature';
import { takeTurns } from '$lib/agent/loop/team';
import { callsForWork } from '$lib/domain/conversation/long-work';
import { autoCompleteTask } from './auto-complete';
import { withCarriedTasks } from './carried-tasks';
import { taskRow } from './export-row';
import { changeTask, taskToCarry } from './log';
import { taskNotice } from './reminder';
import { TASK_TOOLS } from './tools';

export default {
  tools: TASK_TOOLS,
  notices: [taskNotice],

  requests: {
    task: {
      handle: async (run, { change }) =>
        (await changeTask(run, change)) && callsForWork(change) ? takeTurns : undefined,
      joinsTurn: true,
    },
  },

  /** Editing an earlier message leaves the open task open. */
  async onRequest(run, { original }, next) {
    const task = original && taskToCarry(run, original);
    const work = await next();
    if (work && task) run.append({ kind: 'context', note: '', task });
    return work;
  },

  // Both complete the task, so they rely on being called after those of goals and children, which may have work left.
  allowsEmptyReply: autoCompleteTask,
  afterRun: autoCompleteTask,

  onBranch: ({ conversation: { tree, meta } }, path) => ({
    path: withCarriedTasks(path, tree),
    meta: { autoComplete: meta.value.autoComplete },
  }),
  exportRows: { task: taskRow },
} satisfies AgentFeature;
