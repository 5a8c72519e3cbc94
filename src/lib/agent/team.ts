import type { UserEvent } from '$lib/domain/events';
import { speakerAt } from '$lib/domain/folds';
import type { Profile } from '$lib/domain/profiles';
import { mentionedIn } from '$lib/domain/teams';
import { isUnfinished } from '$lib/domain/transcript';
import { activeIn, teamOf } from './members';
import { ConsentDenied } from './model-consent';
import { RunFailure, type Run } from './run';
import { takeTurn } from './turn';

/** Gives turns to whoever is addressed, and then to those that they hand over to. An agent on its own takes one turn. */
export async function converse(run: Run): Promise<void> {
  const { settings } = run.services;
  const { meta } = run.session.conversation;
  const team = teamOf(meta.value, settings);
  if (team.length === 1) return takeTurn(run);

  const { handOverLimit } = settings.preferences.value;
  let request = lastRequest(run);
  let queue = firstSpeakers(run, team);
  let turnsLeft = queue.length + handOverLimit;
  let denied: ConsentDenied | undefined;
  for (let speaker = queue.shift(); speaker; speaker = queue.shift()) {
    if (turnsLeft-- === 0) {
      throw new RunFailure(
        'loop',
        `The agents have handed over to each other ${handOverLimit} times. Let them go on?`,
      );
    }
    // Logged before every turn, so that another version of a reply comes from the same agent.
    if (speakerAt(run.path.slice(-1)) !== speaker.id)
      run.append({ kind: 'context', note: '', speaker: speaker.id });
    try {
      await takeTurn(run);
    } catch (error) {
      if (!(error instanceof ConsentDenied)) throw error;
      // The others who were addressed still answer.
      denied = error;
      continue;
    }
    // The user has stepped in, and their message decides who is next.
    if (run.queued.length > 0) return;
    if (lastRequest(run) !== request) {
      request = lastRequest(run);
      queue = mentionedIn(request?.text ?? '', team).filter(({ id }) => id !== speaker.id);
      turnsLeft = queue.length + handOverLimit;
    }
    queue = [...new Set([...queue, ...handedOverTo(run, team)])];
  }
  if (denied) throw denied;
}

function lastRequest({ path }: Run): UserEvent | undefined {
  return path.findLast((event) => event.kind === 'user');
}

function firstSpeakers(run: Run, team: [Profile, ...Profile[]]): Profile[] {
  const { path } = run;
  const last = path.findLast(({ kind }) => kind === 'user' || kind === 'assistant');
  const since = path.slice(last ? path.indexOf(last) + 1 : 0);
  const active = activeIn(team, path);
  // Retry and Regenerate go back to the agent that had the turn, and so does an AI Action.
  if (last?.kind === 'user' && last.instruction) return [active];
  const resumed = [...new Set([active, ...yetToAnswer(run, team)])];
  if (speakerAt(since) !== undefined) return resumed;
  if (last?.kind === 'user') return orElse(mentionedIn(last.text, team), team[0]);
  return isUnfinished(path) ? resumed : orElse(handedOverTo(run, team), active);
}

/** Those whom the user addressed, and whose turn a failure or Stop came before. */
function yetToAnswer({ path }: Run, team: Profile[]): Profile[] {
  const asked = path.findLastIndex(({ kind }) => kind === 'user');
  const [request, ...since] = path.slice(asked);
  if (request?.kind !== 'user' || request.instruction) return [];
  const answered = new Set(since.map((event) => event.kind === 'assistant' && event.author?.id));
  return mentionedIn(request.text, team).filter(({ id }) => !answered.has(id));
}

function handedOverTo({ path }: Run, team: Profile[]): Profile[] {
  const reply = path.findLast((event) => event.kind === 'assistant');
  return mentionedIn(reply?.text ?? '', team).filter(({ id }) => id !== reply?.author?.id);
}

function orElse(members: Profile[], fallback: Profile): Profile[] {
  return members.length > 0 ? members : [fallback];
}
