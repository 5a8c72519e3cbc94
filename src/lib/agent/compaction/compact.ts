import { messageOf } from '$lib/domain/errors';
import type { ConversationEvent } from '$lib/domain/events';
import { sightOf, summariesIn } from '$lib/domain/summaries';
import { noteContext } from '../context';
import { consentedHelper } from '../model-consent';
import { RunFailure, type Run } from '../run';
import { setupOf, type Setup } from '../setup';
import { checkLimits, limitInTheWay } from '../spend';
import { measureContext } from './measure';
import { splitAt } from './split';
import { summarise, SUMMARY } from './summarise';
import { sizeOf } from './tokens';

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

/** At most this share of the history is kept, so that compacting a short conversation frees room too. */
const KEPT_SHARE = 1 / 3;

/** Runs in which compaction by itself has failed, and is not tried at every further step. */
const givenUp = new WeakSet<Run>();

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

/** Replaces the older turns with a summary. False if there are none. If it fails, the log is as it was. */
export async function compact(run: Run, { automatic = false } = {}): Promise<boolean> {
  const setup = await setupOf(run);
  const plan = planFor(run, setup);
  if (plan) await carryOut(run, setup, plan, automatic);
  return plan !== undefined;
}

/** Compacts when the window is nearly full. If that fails the request may still fit, so it is left to try. */
export async function makeRoom(run: Run): Promise<void> {
  if (!run.services.settings.preferences.value.autoCompact || givenUp.has(run)) return;
  const setup = await setupOf(run);
  const window = setup.info.contextWindow;
  if (!window || measureContext(run.path, setup).used < window - sizeFor('reserve', setup)) return;
  const plan = planFor(run, setup);
  if (!plan || plan.replaced < sizeFor('worthwhile', setup)) return;
  await carryOut(run, setup, plan, true).catch((error: unknown) => {
    run.signal.throwIfAborted();
    if (error instanceof RunFailure && error.kind === 'limit') throw error;
    givenUp.add(run);
    run.append({ kind: 'summary-failed', message: messageOf(error) });
  });
}

/** Only the summary in force can be undone, since a later one holds all that an earlier one said. */
export function undoSummary(run: Run, summary: string): void {
  if (summariesIn(run.path).at(-1)?.id === summary) run.append({ kind: 'summary-undone', summary });
}

function planFor({ path }: Run, setup: Setup): Plan | undefined {
  const { events } = sightOf(path);
  const scale = Math.max(1, measureContext(path, setup).scale);
  const cut = splitAt(events, Math.min(sizeFor('kept', setup) / scale, sizeOf(events) * KEPT_SHARE));
  const older = events.slice(0, cut);
  if (!older.some(({ kind }) => kind === 'user' || kind === 'assistant')) return undefined;
  return { older, firstKept: events[cut]?.id, replaced: Math.round(sizeOf(older) * scale) };
}

async function carryOut(run: Run, setup: Setup, plan: Plan, automatic: boolean): Promise<void> {
  const { older: events, firstKept, replaced } = plan;
  const model = (await consentedHelper(run, SUMMARY, setup.model)) ?? setup.model;
  const job = { model, events, earlier: sightOf(run.path).summary?.text, length: sizeFor('summary', setup) };
  const fail = (cause: unknown): never => {
    throw new RunFailure(
      'summary',
      `The context was not compacted, and nothing changed. ${messageOf(cause)}`,
    );
  };
  // Going past a limit resumes the turn, and a summary that the user asked for is part of none.
  if (automatic) await checkLimits(run, model);
  else await limitInTheWay(run, model).then((limit) => limit && fail(limit));
  const text = await summarise(run, job).catch(fail);
  run.append({ kind: 'summary', text, firstKept, replaced, model, automatic });
  await noteContext(run);
}
