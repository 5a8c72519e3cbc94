import { messageOf } from '$lib/base/errors';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { omissionsIn, summariesIn } from '$lib/domain/conversation/summaries';
import { helperModelWithConsent } from '../model-calls/model-consent';
import { checkLimits, blockingLimit } from '../model-calls/spend';
import { historyForModel } from '../prompt/model-history';
import { logNotices } from '../prompt/notices';
import { historyOf } from '../prompt/request';
import { setupOf, type Setup } from '../prompt/setup';
import { RunFailure, type Run } from '../run';
import { tokensInEvents, tokensIn } from '../tokens';
import { fitHistory } from './fit-history';
import { measureContext } from './measure';
import { KEPT_SHARE, LEAST_TO_REPLACE, splitAt } from './split';
import { summarise, SUMMARY } from './summarise';
import { tokenBudget } from './token-budget';

// Each size is a share of the window, up to a number of tokens.
const SIZES = {
  /** Left free for the reply. A fuller window is compacted. */
  reserve: [0.2, 32_000],
  /** The newest turns, which stay word for word. */
  kept: [0.2, 20_000],
  summary: [0.1, 2000],
  /** Replacing less than this would gain nothing, and happen again at every step. */
  worthwhile: [0.1, 2000],
} as const;

/** The runs in which automatic compaction has failed. It is not tried again at their further steps. */
const compactionFailed = new WeakSet<Run>();

interface Plan {
  older: readonly ConversationEvent[];
  firstKept?: string;
  /** The size of the older events, in tokens. */
  replaced: number;
}

function sizeFor(name: keyof typeof SIZES, { info }: Setup): number {
  const [share, most] = SIZES[name];
  return Math.min(most, share * (info.contextWindow ?? Infinity));
}

/** Replaces the older turns with a summary, if there are any. If it fails, the log is as it was. */
export async function compact(run: Run): Promise<void> {
  const setup = await setupOf(run);
  const plan = planFor(run, setup);
  if (plan) await writeSummary(run, setup, plan, false);
}

export function isNearlyFull({ path }: Run, setup: Setup): boolean {
  const window = setup.info.contextWindow;
  if (!window) return false;
  return (
    measureContext(path, setup).used >= window - sizeFor('reserve', setup) ||
    fitHistory(historyOf(path, setup), tokenBudget(window, path, setup).history).shortened
  );
}

/** Compacts if automatic compaction is on and would free enough. If it gives false, the history has to be shortened instead. */
export async function autoCompactIfWorthwhile(
  run: Run,
  setup: Setup,
  { refused = false } = {},
): Promise<boolean> {
  if (!run.services.settings.preferences.value.autoCompact || compactionFailed.has(run)) return false;
  const plan = planFor(run, setup);
  const least = Math.max(LEAST_TO_REPLACE, refused ? 0 : sizeFor('worthwhile', setup));
  if (!plan || plan.replaced < least) return false;
  try {
    await writeSummary(run, setup, plan, true);
    return true;
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof RunFailure && error.kind === 'limit') throw error;
    compactionFailed.add(run);
    run.append({ kind: 'summary-failed', message: messageOf(error) });
    return false;
  }
}

/** Of the summaries, only the one in force can be undone, since a later one holds all that an earlier one said. */
export function undoSummary(run: Run, summary: string): void {
  const undoable = [...summariesIn(run.path).slice(-1), ...omissionsIn(run.path)];
  if (undoable.some(({ id }) => id === summary)) run.append({ kind: 'summary-undone', summary });
}

function planFor({ path }: Run, setup: Setup): Plan | undefined {
  const { events } = historyForModel(path, setup.model);
  const scale = Math.max(1, measureContext(path, setup).scale);
  const cut = splitAt(events, Math.min(sizeFor('kept', setup) / scale, tokensInEvents(events) * KEPT_SHARE));
  const older = events.slice(0, cut);
  if (!older.some(({ kind }) => kind === 'user' || kind === 'assistant')) return undefined;
  return { older, firstKept: events[cut]?.id, replaced: Math.round(tokensInEvents(older) * scale) };
}

async function writeSummary(run: Run, setup: Setup, plan: Plan, automatic: boolean): Promise<void> {
  const { older: events, firstKept, replaced } = plan;
  const model = (await helperModelWithConsent(run, SUMMARY, setup.model)) ?? setup.model;
  const earlier = historyForModel(run.path, setup.model).summary?.text;
  const length = Math.min(
    sizeFor('summary', setup),
    Math.max(replaced, LEAST_TO_REPLACE) / 2 + tokensIn(earlier ?? ''),
  );
  const fail = (cause: unknown): never => {
    throw new RunFailure(
      'summary',
      `The context was not compacted, and nothing changed. ${messageOf(cause)}`,
    );
  };
  // Going past a limit resumes the turn, and a summary that the user asked for is part of none.
  if (automatic) await checkLimits(run, model);
  else await blockingLimit(run, model).then((limit) => limit && fail(limit));
  const text = await summarise(run, { model, events, earlier, length }).catch(fail);
  run.append({ kind: 'summary', text, firstKept, replaced, model, automatic });
  await logNotices(run);
}
