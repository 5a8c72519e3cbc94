/**
 * What the manual says of teams, goals, tasks and skills, as a state that moves with each action.
 * It never reads the conversation's events: another version or a branch takes a copy of the state as it was there.
 */
export interface Expected {
  /** The coordinator comes first. */
  team: string[];
  /** Those who have yet to answer. The first has the turn. */
  due: string[];
  usingTools: boolean;
  /** One has answered, and the next has not been asked yet. */
  betweenTurns?: boolean;
  /** The turn was part of a goal that has been interrupted, so it goes on with Resume and not with Continue. */
  suspended: boolean;
  /** How many times the skill's instructions have been sent. */
  skills: number;
  /** `answers` is the message in whose answer an agent started it. */
  task?: { goal: string; done: boolean; answers?: string };
  /** By goal, every task that this version has had, and whether its step was done. */
  tasks: Record<string, boolean>;
  lastMessage?: string;
  goal?: { request: Request; roundsLeft: number; end?: 'complete' | 'limit' | 'interrupted' };
  /** The member whose child has not reported. */
  launcher?: string;
}

export interface Request {
  text: string;
  names: string[];
  skill: boolean;
}

export const MAX_ROUNDS = 2;

export function emptyConversation(team: string[]): Expected {
  return { team, due: [], usingTools: false, suspended: false, skills: 0, tasks: {} };
}

export const pursuing = ({ goal }: Expected) => !!goal && !goal.end;

function named({ team }: Expected, names: string[]) {
  return names.flatMap((name) => (name === 'all' ? team : team.includes(name) ? name : []));
}

function begin(state: Expected, members: string[]) {
  state.due = members.length > 0 ? [...new Set(members)] : [state.team[0]];
  state.usingTools = state.suspended = state.betweenTurns = false;
}

export function interrupt(state: Expected) {
  if (!pursuing(state)) return;
  state.goal!.end = 'interrupted';
  state.usingTools = false;
  state.suspended = true;
}

export function steers(state: Expected, { names }: Request) {
  const members = named(state, names);
  return state.usingTools && (members.length === 0 || members.includes(state.due[0]));
}

export function send(state: Expected, request: Request) {
  const steering = steers(state, request);
  begin(state, [...(steering ? [state.due[0]] : []), ...named(state, request.names)]);
  state.usingTools = steering;
  if (request.skill) state.skills++;
}

export function setGoal(state: Expected, request: Request) {
  state.goal = { request, roundsLeft: MAX_ROUNDS };
  begin(state, named(state, request.names));
  if (request.skill) state.skills++;
}

export function resumeGoal(state: Expected) {
  if (!pursuing(state) && !state.suspended) begin(state, named(state, state.goal!.request.names));
  state.goal!.end = undefined;
}

export function judge(state: Expected, complete: boolean) {
  const goal = state.goal!;
  if (complete) goal.end = 'complete';
  else if (--goal.roundsLeft === 0) goal.end = 'limit';
  else begin(state, named(state, goal.request.names));
}

export function open(state: Expected, task: NonNullable<Expected['task']>) {
  state.task = task;
  state.tasks[task.goal] = task.done;
}

export function startTask(state: Expected, goal: string) {
  open(state, { goal, done: false });
  if (state.due.length === 0 || state.suspended) begin(state, []);
}

export function useTool(state: Expected) {
  state.usingTools = true;
  state.suspended = false;
}

export function answer(state: Expected, handsOverTo: string[]) {
  const [speaker, ...rest] = state.due;
  state.due = [...new Set([...rest, ...named(state, handsOverTo).filter((name) => name !== speaker)])];
  state.usingTools = state.suspended = false;
  state.betweenTurns = true;
}

export function report(state: Expected) {
  if (state.launcher && !state.due.includes(state.launcher)) state.due.push(state.launcher);
  state.launcher = undefined;
}
