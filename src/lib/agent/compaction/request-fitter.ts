import type {
  ConversationEvent,
  NewEvent,
  FailureCause,
  OmissionEvent,
} from '$lib/domain/conversation/events';
import type { ModelError } from '$lib/models/model';
import type { HistoryMessage } from '../history-message';
import { logNotices } from '../prompt/notices';
import { historyOf } from '../prompt/request';
import { setupOf, type Setup } from '../prompt/setup';
import { RunFailure, type Run } from '../run';
import { isNearlyFull, autoCompactIfWorthwhile } from './compact';
import { fitHistory, tokensInMessages } from './fit-history';
import { omissionsToTry } from './rejection';
import { NOTE_TOKENS, maxOutputBeside, tokenBudget } from './token-budget';
import {
  canBeSavedAsFile,
  describeNoRoom,
  describeTooLong,
  saveMessageAsFile,
  unansweredMessages,
  type Limit,
} from './too-long';

/** After an overflow, the next request is this share of the one that was refused. */
const SHRINK = 0.7;
/** Neither the history nor the output limit is cut below this. */
const LEAST_TOKENS = 300;

/** The history's room and the output limit that a provider was found to accept. They hold for the rest of a run. */
interface Allowance {
  history: number;
  output: number;
}

const allowances = new WeakMap<Run, Map<string, Allowance>>();

export interface Attempt {
  setup: Setup;
  messages: HistoryMessage[];
  /** Removes the omission events that were logged for this request, after it has failed. */
  rollBack(): void;
}

/**
 * Makes the request for one reply fit the window, and changes it for as long as the provider refuses it for what it holds.
 * A message is saved as a file, or a rejected part left out, only when the user goes on after being told.
 */
export class RequestFitter {
  readonly #run: Run;
  #prepared = false;
  #compacted = false;
  /** The omissions that may get a rejected request accepted. The first is the one being tried. */
  #omissions: NewEvent<OmissionEvent>[] | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  /** Fails on a message that cannot fit, before anything is paid for. Then compacts a nearly full window. */
  async prepare(): Promise<Setup> {
    const run = this.#run;
    const setup = await setupOf(run);
    const window = setup.info.contextWindow;
    if (!window) return setup;
    const { events, size } = unansweredMessages(run.path, setup);
    const room = tokenBudget(window, run.path, setup);
    if (events.length > 0 ? size > room.message : room.history < LEAST_TOKENS) {
      if (room.history >= LEAST_TOKENS && (await this.#saveLongestAsFile(setup, room.message)))
        return this.prepare();
      throw new RunFailure('overflow', describeNoRoom(events[0], room.fixed, setup));
    }
    if (this.#prepared) return setup;
    this.#prepared = true;
    return isNearlyFull(run, setup) && (await autoCompactIfWorthwhile(run, setup)) ? this.prepare() : setup;
  }

  /** The next request's history. A line in the transcript says what it lacks. */
  attempt(setup: Setup): Attempt {
    const run = this.#run;
    const { model, info, options } = setup;
    const before = run.tip;
    const lines = (this.#omissions ?? []).slice(0, 1).map((omission) => run.append(omission));

    const window = info.contextWindow ?? Infinity;
    const room = tokenBudget(window, run.path, setup);
    const allowance = this.#allowance(setup);
    const { messages, shortened } = fitHistory(
      historyOf(run.path, setup),
      Math.min(room.history, allowance.history),
    );
    run.shortenedHistory = shortened || run.eventsInContext.length < run.path.length ? messages : undefined;
    const isTold = since(run.path, 'user').some(
      (event) => event.kind === 'omission' && event.cause === 'window',
    );
    if (shortened && !isTold) {
      const message = `The conversation is larger than ${model.model} can take. The middle of very long parts was left out, and so were any older turns that still did not fit.`;
      lines.push(run.append({ kind: 'omission', cause: 'window', model, message }));
    }

    const free = maxOutputBeside(window, (room.fixed + tokensInMessages(messages)) * room.scale);
    const maxOutput = options?.maxOutput && Math.min(options.maxOutput, free, allowance.output);
    const rollBack = (): void => {
      const { conversation } = run.session;
      // A tab that took the run over may have built on them.
      if (lines.length === 0 || conversation.tree.childrenOf(run.tip).length > 0) return;
      conversation.remove(lines.map(({ id }) => id));
      run.tip = before;
    };
    return { setup: { ...setup, options: { ...options, maxOutput } }, messages, rollBack };
  }

  /** Changes what the next attempt will send, so that it may not be refused again. False if nothing can be changed. */
  async recover(attempt: Attempt, { kind, rejected, message }: ModelError): Promise<boolean> {
    if (kind === 'overflow' || kind === 'too-large') return this.#shrink(attempt, message);
    if (!rejected || !this.#wasTold('rejected')) return false;
    this.#omissions =
      this.#omissions?.slice(1) ?? omissionsToTry(this.#run.path, attempt.setup.model, message);
    return this.#omissions.length > 0;
  }

  /** The window is unknown or wrong, the estimate was low, or the user's plan allows less than the model does. */
  async #shrink({ setup, messages }: Attempt, refusal: string): Promise<boolean> {
    const run = this.#run;
    const allowance = this.#allowance(setup);
    const sent = tokensInMessages(messages);
    const output = setup.options?.maxOutput ?? 0;
    if (output > Math.max(sent, LEAST_TOKENS)) {
      allowance.output = Math.floor(output / 2);
      return true;
    }
    const { size } = unansweredMessages(run.path, setup);
    // A summary is no use if the new message is what does not fit, so a large one is first tried with less beside it.
    if (!this.#compacted && size < sent / 2) {
      this.#compacted = true;
      if (await autoCompactIfWorthwhile(run, setup, { refused: true })) return true;
    }
    const least = Math.max(size + NOTE_TOKENS, LEAST_TOKENS);
    if (Math.min(sent, allowance.history) <= least) return this.#saveLongestAsFile(setup, refusal);
    allowance.history = Math.max(least, Math.min(sent, allowance.history) * SHRINK);
    return true;
  }

  /** Fails with the offer to make a file of the longest waiting message, or does so if that was made. False if it is no help. */
  async #saveLongestAsFile(setup: Setup, limit: Limit): Promise<boolean> {
    const run = this.#run;
    const { events, size } = unansweredMessages(run.path, setup);
    const longest = events.find(canBeSavedAsFile);
    if (!longest) return false;
    if (!this.#wasTold('too-long', 'user'))
      throw new RunFailure('too-long', describeTooLong(size, limit, setup));
    run.append(await saveMessageAsFile(run, longest, setup));
    await logNotices(run);
    return true;
  }

  /** Whether the user has gone on from such a failure, since the last reply or their last message. */
  #wasTold(cause: FailureCause, after: 'assistant' | 'user' = 'assistant'): boolean {
    return since(this.#run.path, after).some((event) => event.kind === 'error' && event.cause === cause);
  }

  #allowance({ model }: Setup): Allowance {
    const byModel = allowances.get(this.#run) ?? new Map<string, Allowance>();
    const key = `${model.connection}/${model.model}`;
    const allowance = byModel.get(key) ?? { history: Infinity, output: Infinity };
    allowances.set(this.#run, byModel.set(key, allowance));
    return allowance;
  }
}

function since(path: ConversationEvent[], kind: ConversationEvent['kind']): ConversationEvent[] {
  return path.slice(path.findLastIndex((event) => event.kind === kind) + 1);
}
