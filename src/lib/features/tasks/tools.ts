import * as z from 'zod';
import type { Run, Scope } from '$lib/agent/run';
import { defineTool } from '$lib/agent/tool';
import { newId } from '$lib/base/ids';
import { changeAsAgent, openTask, tasksAt } from './log';
import { MAX_STEPS, STEP_STATUSES, STEP_STATUS_LABELS, type Task } from './model';
import { describeTask } from './reminder';

function requireTask(run: Run): Task {
  const task = openTask(run);
  if (!task) throw new Error('No task is open. start_task opens one.');
  return task;
}

/** A small model gets the two tools that the reminder asks it to use, but only while a task is open. */
function hasOpenTask(scope: Scope): boolean {
  return openTask(scope) !== undefined;
}

const startTask = defineTool({
  name: 'start_task',
  group: 'tasks',
  description: 'Open a plan for long work of several parts.',
  input: { goal: z.string(), steps: z.array(z.string()).optional() },
  activity: () => 'Starting a task',
  async run(input, run) {
    const goal = input.goal.trim();
    const steps = (input.steps ?? []).map((step) => step.trim()).filter(Boolean);
    if (!goal) throw new Error('Give the task a goal.');
    if (steps.length > MAX_STEPS) throw new Error(`A task can have at most ${MAX_STEPS} steps.`);
    if (!(await changeAsAgent(run, newId(), { action: 'start', goal, steps })))
      throw new Error(`“${requireTask(run).goal}” is still open. Complete or stop it first.`);
    return { title: 'Started a task', output: 'The task is open.' };
  },
});

const updateTaskStep = defineTool({
  name: 'update_task_step',
  group: 'tasks',
  inLightSet: hasOpenTask,
  description: 'Steps count from 1.',
  input: { step: z.number(), status: z.enum(STEP_STATUSES), note: z.string().optional() },
  activity: () => 'Updating the plan',
  async run({ step, status, note }, run) {
    const { id, steps } = requireTask(run);
    if (!steps[step - 1])
      throw new Error(
        steps.length > 0 ? `Give a step from 1 to ${steps.length}.` : 'This task has no steps.',
      );
    await changeAsAgent(run, id, { action: 'step', step, status, note });
    return {
      title: `Marked step ${step} ${STEP_STATUS_LABELS[status]}`,
      output: `Step ${step} is ${status}.`,
    };
  },
});

const getTaskStatus = defineTool({
  name: 'get_task_status',
  group: 'tasks',
  description: 'Its steps and files.',
  input: {},
  activity: () => 'Checking the task',
  async run(_, { session, path }) {
    await session.workspace.checkpoint();
    const task = tasksAt({ session, path }).at(-1);
    return { title: 'Checked the task', output: task ? describeTask(session, task) : 'No task is open.' };
  },
});

const completeTask = defineTool({
  name: 'complete_task',
  group: 'tasks',
  inLightSet: hasOpenTask,
  description: 'Once its goal is met.',
  input: { summary: z.string() },
  activity: () => 'Completing the task',
  async run({ summary }, run) {
    await changeAsAgent(run, requireTask(run).id, { action: 'complete', reason: summary });
    return { title: 'Completed the task', output: 'The task is complete.' };
  },
});

const stopTask = defineTool({
  name: 'stop_task',
  group: 'tasks',
  description: 'Abandon it.',
  input: { reason: z.string().optional() },
  activity: () => 'Stopping the task',
  async run({ reason }, run) {
    await changeAsAgent(run, requireTask(run).id, { action: 'stop', reason });
    return { title: 'Stopped the task', output: 'The task is stopped.' };
  },
});

export const TASK_TOOLS = [startTask, updateTaskStep, getTaskStatus, completeTask, stopTask];
