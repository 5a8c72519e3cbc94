import { speakerAt } from '$lib/domain/conversation/folds';
import { turnsAt } from '$lib/domain/conversation/turns';
import type { Profile } from '$lib/domain/profiles';
import { handlerOf, turnRulesOf } from '../feature';
import { activeAgentIn, teamIn } from '../members';
import { ConsentDenied } from '../model-calls/model-consent';
import { RunFailure, type Run } from '../run';
import { takeTurn } from './turn';

/** Gives turns in the order that the path calls for, until it is the user's. An agent on its own takes one turn. */
export async function takeTurns(run: Run): Promise<void> {
  const team = teamIn(run);
  if (team.length === 1) return takeTurn(run);

  let denied: ConsentDenied | undefined;
  let speaker: Profile | undefined =
    turnsAt(run.path, team).current ?? nextSpeaker(run) ?? activeAgentIn(team, run.path);
  for (; speaker; speaker = nextSpeaker(run)) {
    // Logged before every turn, so that another version of a reply comes from the same agent.
    if (speakerAt(run.path.slice(-1)) !== speaker.id)
      run.append({ kind: 'context', note: '', speaker: speaker.id });
    try {
      await takeTurn(run);
    } catch (error) {
      if (!(error instanceof ConsentDenied)) throw error;
      // The others who were addressed still answer.
      denied = error;
    }
    if (userSteppedIn(run) || turnRulesOf(run)?.allowsHandOver === false) return;
  }
  if (denied) throw denied;
}

function nextSpeaker(run: Run): Profile | undefined {
  const { handOverLimit } = run.services.settings.preferences.value;
  const { waiting, handOvers } = turnsAt(run.path, teamIn(run));
  if (waiting.length === 0 || handOvers <= handOverLimit) return waiting[0];
  throw new RunFailure(
    'loop',
    `The agents have handed over to each other ${handOverLimit} times. Let them go on?`,
  );
}

/** The user's words decide who is next. Other requests, such as Mark Done, change nobody's turn. */
function userSteppedIn(run: Run): boolean {
  return run.queued.some((entry) => handlerOf(run.features, entry)?.isMessage && run.isOnItsPath(entry));
}
