/** A user and a model that act at random, with every request and every pause checked against the oracle. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { branch } from '$lib/agent/branch';
import { requestForEdit } from '$lib/agent/resend';
import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { until } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import type { InboxRequest } from '$lib/domain/conversation/conversation';
import { stepsOf, transcriptOf } from '$lib/domain/conversation/transcript';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import { applyChanges } from '$lib/features/children/copies/apply';
import { parseGoal } from '$lib/features/goals/command';
import { goalAt } from '$lib/features/goals/log';
import { installSkill } from '$lib/features/skills/skills';
import { openTask } from '$lib/features/tasks/log';
import { Database } from '$lib/store/database';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession, startChat } from '../memory-app';
import {
  call,
  gate,
  launch,
  systemText,
  verdict,
  type ChatRequest,
  type Reply,
} from '../servers/model-server';
import * as oracle from './oracle';

const SKILL = 'Use three lines.';
const NAMES = [[], [], ['Coder'], ['Writer'], ['Writer', 'Coder'], ['all']];
/** After this many requests for one action, the model only answers, so that every run ends. */
const BUSY_REQUESTS = 5;

/** Each choice is a function, or something falsy while it cannot be made. */
type Choices<T> = Record<string, false | undefined | (() => T)>;

export class Simulation {
  /** What was done, for the message of a failure. */
  readonly log: string[] = [];
  #app!: App;
  #session!: Session;
  #state: oracle.Expected;
  readonly #numbers: number[];
  #drawn = 0;
  /** By the text of a message or a reply, the state just before it. By a conversation and its last event, the state there. */
  readonly #states = new Map<string, oracle.Expected>();
  readonly #goals = new Set<string>();
  /** By conversation and goal, the tasks whose step was done in any version. */
  readonly #done = new Set<string>();
  readonly #children: { parent: string; id: string; file: string }[] = [];
  #requests = 0;
  #mayCut = true;
  #queued?: oracle.Request;
  #running: Promise<unknown>[] = [];
  #reloaded?: App;
  #fault?: unknown;

  constructor(seed: number, team: string[]) {
    this.#numbers = fc.sample(fc.noBias(fc.nat(2 ** 20)), { seed, numRuns: 2000 });
    this.#state = oracle.emptyConversation(team);
  }

  async start() {
    const { app, server, session } = await startChat();
    [this.#app, this.#session] = [app, session];
    const members = this.#state.team.slice(1).map((name) => name.toLowerCase());
    session.conversation.meta.update({ title: 'Named', members });
    const bytes = encodeText(`---\nname: haiku\ndescription: Poems\n---\n${SKILL}`);
    await installSkill(app, { name: 'haiku', description: 'Poems', files: [{ path: 'SKILL.md', bytes }] });
    const failRun = (fault: unknown): Reply => ((this.#fault ??= fault), { error: 'key' });
    server.when(
      () => true,
      (request) => this.#respond(request).catch(failRun),
    );
  }

  /** One action of the user's, and all the work that follows from it. */
  async step() {
    this.#requests = 0;
    this.#mayCut = true;
    await this.#choose(this.#userActions());
    while (this.#running.length > 0) await this.#running.shift();
    if (this.#fault) throw this.#fault;
    if (this.#reloaded) await this.#finishReload(this.#reloaded);
    this.#checkAtRest();
    this.#remember(this.#place);
  }

  get #path() {
    return this.#session.conversation.path.value;
  }

  get #task() {
    const { task } = this.#state;
    return task && { goal: task.goal, done: task.done };
  }

  get #place() {
    return `${this.#session.id} ${this.#path.at(-1)?.id}`;
  }

  #pick<T>(options: T[]): T {
    return options[this.#numbers[this.#drawn++ % this.#numbers.length] % options.length];
  }

  #choose<T>(choices: Choices<T>): T {
    const [name, choice] = this.#pick(Object.entries(choices).filter(([, possible]) => possible));
    this.log.push(name);
    return (choice as () => T)();
  }

  #remember(key: string) {
    this.#states.set(key, structuredClone(this.#state));
  }

  #recall(key: string) {
    this.#state = structuredClone(this.#states.get(key)!);
  }

  #request(request: InboxRequest) {
    this.#running.push(this.#app.runs.request(this.#session, request));
  }

  #compose(): oracle.Request {
    const [names, skill] = [this.#pick(NAMES), this.#pick([false, false, true])];
    const words = [...names.map((name) => `@${name}`), `request ${this.#drawn}`];
    if (skill) words.splice(this.#pick([0, names.length]), 0, '/haiku');
    this.log.push(JSON.stringify(words.join(' ')));
    return { text: words.join(' '), names, skill };
  }

  #expectMessage(request: oracle.Request, isGoal = false) {
    oracle.interrupt(this.#state);
    this.#remember(request.text);
    this.#state.lastMessage = request.text;
    if (isGoal) this.#goals.add(request.text);
    (isGoal ? oracle.setGoal : oracle.send)(this.#state, request);
  }

  #markDone() {
    oracle.open(this.#state, { ...this.#state.task!, done: true });
    this.#done.add(`${this.#session.id} ${this.#state.task!.goal}`);
    const task = openTask({ session: this.#session, path: this.#path })!.id;
    this.#request({ kind: 'task', change: { task, action: 'step', step: 1, status: 'done' } });
  }

  #userActions(): Choices<unknown> {
    const [state, session] = [this.#state, this.#session];
    const items = transcriptOf(this.#path, session.conversation.tree);
    const message = this.#pick(items.filter((item) => item.kind === 'user'));
    const reply = this.#pick(items.filter((item) => item.kind === 'reply'));
    const versions = this.#pick(items.flatMap((item) => item.versions ?? []));
    const child = this.#children.findLast(({ parent }) => parent === session.id);
    const branchAt = async (upTo: string | null) => {
      this.#session = await openSession(this.#app, await branch(this.#app, session, upTo));
      for (const [goal, done] of Object.entries(this.#state.tasks))
        if (done) this.#done.add(`${this.#session.id} ${goal}`);
    };
    return {
      Send: () => {
        const request = this.#compose();
        this.#expectMessage(request);
        this.#request({ kind: 'message', message: { text: request.text } });
      },
      Goal: async () => {
        const request = this.#compose();
        this.#expectMessage(request, true);
        const goal = await parseGoal(`${request.text} --max ${oracle.MAX_ROUNDS}`, session.workspace);
        this.#request({ kind: 'goal', goal });
      },
      Resume:
        (oracle.pursuing(state) || state.goal?.end === 'interrupted') &&
        (() => {
          oracle.resumeGoal(state);
          this.#request({ kind: 'resume-goal' });
        }),
      Continue: state.due.length > 0 && !state.suspended && (() => this.#request({ kind: 'resume' })),
      'Start a Task':
        !state.task &&
        (() => {
          const goal = `task ${this.#drawn}`;
          oracle.interrupt(state);
          oracle.startTask(state, goal);
          this.#request({ kind: 'task', change: { task: newId(), action: 'start', goal, steps: ['Draft'] } });
        }),
      'Mark Done':
        state.task?.done === false &&
        (() => {
          oracle.interrupt(state);
          this.#markDone();
        }),
      Edit:
        message &&
        (async () => {
          const request = this.#compose();
          this.#recall(message.event.text);
          this.#expectMessage(request, this.#goals.has(message.event.text));
          const { task } = state;
          if (task && !(task.goal in this.#state.tasks) && task.answers !== message.event.text) {
            const done = this.#done.has(`${session.id} ${task.goal}`);
            oracle.open(this.#state, { goal: task.goal, done });
          }
          this.#request(await requestForEdit(this.#app, session, message.event, request.text));
        }),
      Regenerate:
        reply &&
        (() => {
          this.#recall(stepsOf(reply)[0].event.text.split('.')[0]);
          // On this version the child's report is news, and the child has long finished.
          oracle.report(this.#state);
          // Cut before its first word, it would leave no version.
          this.#mayCut = false;
          this.#request({ kind: 'resume', after: reply.after });
        }),
      'Switch version':
        versions &&
        (() => {
          session.conversation.meta.update({ head: this.#pick(versions.ids) });
          this.#recall(this.#place);
        }),
      Branch:
        message &&
        (() => {
          if (this.#pick([true, false])) return branchAt(this.#path.at(-1)!.id);
          this.#recall(message.event.text);
          // The message had ended the chain, so nothing there is left to continue.
          if (this.#state.betweenTurns) this.#state.due = [];
          return branchAt(message.after);
        }),
      'Apply, Undo and apply again':
        child &&
        (async () => {
          const { workspace } = session;
          const copy = await openSession(this.#app, child.id);
          const { changes } = await applyChanges(copy, workspace);
          expect(workspace.find(child.file), 'the applied file').toBeDefined();
          await workspace.undo(changes);
          await applyChanges(copy, workspace);
          expect(workspace.find(child.file), 'the file that was applied again').toBeDefined();
        }),
    };
  }

  async #respond(request: ChatRequest): Promise<Reply> {
    const state = this.#state;
    const sent = JSON.stringify(request.messages);
    if (sent.includes('Another conversation gave you')) return this.#respondAsChild(sent);
    if (state.due.length === 0) oracle.report(state);
    const isJudge = systemText(request).startsWith('You judge');
    const speaker = isJudge ? 'the judge' : (/You are @(\w+)/.exec(systemText(request))?.[1] ?? 'General');
    this.log.push(`${speaker}:`);
    expect(speaker, 'who speaks').toBe(state.due[0] ?? (oracle.pursuing(state) ? 'the judge' : 'nobody'));
    if (isJudge) {
      const complete = this.#pick([true, false]);
      oracle.judge(state, complete);
      return verdict(0.5, complete ? '' : 'More');
    }
    expect(sent.split(SKILL).length - 1, 'the skills sent').toBe(state.skills);
    const reminder = [...sent.matchAll(/Task \(open\): (task \d+)\\n1\. \[(\w+)|No task is open/g)].at(-1);
    const told = reminder?.[1] ? { goal: reminder[1], done: reminder[2] === 'done' } : undefined;
    expect(told, 'the task that the model knows of').toEqual(this.#task);

    const text = `reply ${this.#drawn}`;
    state.betweenTurns = false;
    this.#remember(text);
    const busy = ++this.#requests <= BUSY_REQUESTS;
    const interjects = busy && this.#mayCut && !this.#queued && !state.launcher && this.#pick([true, false]);
    this.#mayCut = true;
    if (interjects && (await this.#choose(this.#interjections()))) return { text: [gate()] };
    const reply = this.#choose(this.#replies(text, busy, JSON.stringify(request.tools)));
    if (this.#queued && (!state.usingTools || oracle.steers(state, this.#queued))) {
      this.#expectMessage(this.#queued);
      this.#queued = undefined;
    }
    return reply;
  }

  /** What the user does while a reply is awaited. Each gives true if that ends the reply. */
  #interjections(): Choices<boolean | Promise<boolean>> {
    const state = this.#state;
    const stop = () => (this.#app.runs.stop(this.#session.id), true);
    return {
      '(Mark Done)': state.task?.done === false && (() => (this.#markDone(), false)),
      '(Send)': () => {
        const [request, interrupts] = [this.#compose(), oracle.pursuing(state)];
        if (interrupts) this.#expectMessage(request);
        else this.#queued = request;
        this.#request({ kind: 'message', message: { text: request.text } });
        return interrupts;
      },
      '(Stop)': () => (oracle.interrupt(state), stop()),
      '(Reload)': async () => {
        this.#reloaded = await copyOf(this.#app);
        return stop();
      },
    };
  }

  #replies(text: string, busy: boolean, tools: string): Choices<Reply> {
    const state = this.#state;
    const use = (tool: object) => (oracle.useTool(state), { text, ...tool });
    return {
      answers: () => (oracle.answer(state, []), text),
      'hands over':
        busy &&
        (() => {
          const name = this.#pick(['General', 'Coder', 'Writer']);
          oracle.answer(state, [name]);
          return `${text}. Over to @${name}`;
        }),
      'uses a tool': busy && (() => use(call('list_files'))),
      'changes the task':
        busy &&
        // A Mark Done that is on its way would reach the wrong task.
        this.log.at(-1) !== '(Mark Done)' &&
        (() => {
          if (state.task) state.task = undefined;
          else oracle.open(state, { goal: `task ${this.#drawn}`, done: false, answers: state.lastMessage });
          const start = state.task && call('start_task', { goal: state.task.goal, steps: ['Draft'] });
          return use(start ?? call('complete_task', { summary: 'Done' }));
        }),
      'launches a child':
        this.#requests === 1 &&
        tools.includes('launch_child_conversation') &&
        !this.#queued &&
        !state.launcher &&
        (() => {
          state.launcher = state.due[0];
          return use(launch({ task: `file-${this.#drawn}.txt` }));
        }),
    };
  }

  /** A child writes the file that its task names, and answers once its parent has nothing else to do. */
  async #respondAsChild(sent: string): Promise<Reply> {
    const file = /file-\d+\.txt/.exec(sent)![0];
    if (!sent.includes('write_file')) return call('write_file', { path: file, content: `${file}\n` });
    const parent = this.#session.id;
    await until(this.#app.runs.states, (states) => !!states.get(parent)?.activity?.startsWith('Waiting'));
    const id = this.#path.findLast((event) => event.kind === 'child')!.change.child;
    this.#children.push({ parent, id, file });
    return 'Written';
  }

  async #finishReload(app: App) {
    this.#reloaded = undefined;
    this.#app = app;
    this.#session = await openSession(app, this.#session.id);
    app.runs.recover(this.#session);
    await until(this.#session.conversation.streams, ({ length }) => length === 0);
  }

  #checkAtRest() {
    const [state, path] = [this.#state, this.#path];
    const [goal, task] = [goalAt(path), openTask({ session: this.#session, path })];
    expect(path.filter(({ kind }) => kind === 'error')).toEqual([]);
    expect(goal && [goal.objective, goal.end], 'the goal').toEqual(
      state.goal && [state.goal.request.text, state.goal.end],
    );
    expect(task && { goal: task.goal, done: task.steps[0].status === 'done' }, 'the task').toEqual(
      this.#task,
    );
    if (oracle.pursuing(state)) expect(state.due, 'an open goal was cut short').not.toEqual([]);
    else expect(isUnfinished(path), 'Continue').toBe(state.due.length > 0 && !state.suspended);
  }
}

/** Another app on what this one has saved by now, as a reload would find it. */
async function copyOf({ store }: App): Promise<App> {
  await store.saved();
  const tables = [];
  await store.db.transaction('r', store.db.tables, async () => {
    for (const table of store.db.tables) {
      const keys = table.schema.primKey.keyPath ? undefined : await table.toCollection().primaryKeys();
      tables.push({ name: table.name, rows: await table.toArray(), keys });
    }
  });
  const copy = new Database(newId());
  for (const { name, rows, keys } of tables) await copy.table(name).bulkPut(rows, keys);
  copy.close();
  return openApp(copy.name);
}
