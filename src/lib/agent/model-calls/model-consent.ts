/**
 * Keeps a local conversation local. Before it goes to a hosted model that the user did not pick for it, the run asks,
 * whatever the approval mode. The answer holds for that conversation and its children, at that host.
 */
import type { ModelRef } from '$lib/domain/models';
import { giveConsent } from '$lib/store/device/consents';
import { helperModelOf, modelOf } from '../model-choice';
import { RunFailure, type Run, type ViewedScope } from '../run';
import { hostOf, privacyOf, subjectOf } from './local-conversations';

/** Why a model is called, in the words of the question. */
export interface Purpose {
  /** "A title" */
  label: string;
  /** The text that this call sends, where it is short enough to show. */
  text?: string;
  /** What happens if the user denies it. */
  otherwise?: string;
}

export class ConsentDenied extends RunFailure {
  constructor(
    readonly host: string,
    readonly reason?: string,
  ) {
    super('consent', `This conversation was not sent to ${host}.`);
  }
}

/** The hosts that the user has refused, so that one run asks only once. */
const refusals = new WeakMap<Run, Set<string>>();

/** The host that the user must be asked about before this model is called, if there is one. */
export async function hostToAskAbout(scope: ViewedScope, model: ModelRef): Promise<string | undefined> {
  const { local, hosts } = await privacyOf(scope);
  if (!local) return undefined;
  const own = modelOf(scope.session.conversation.meta.value, scope.services.settings);
  // A model that was stored as local may have been one that its server passes on.
  if (own?.connection !== model.connection || own.model !== model.model)
    await scope.services.connections.measure(model);
  const host = hostOf(scope.services, model);
  return host && !hosts.includes(host) ? host : undefined;
}

/** Asks the user if need be, and throws `ConsentDenied` if they refuse. */
export async function requireConsent(run: Run, model: ModelRef, purpose: Purpose): Promise<void> {
  const { services, session } = run;
  const host = await hostToAskAbout(run, model);
  if (!host) return;
  if (refusals.get(run)?.has(host) || !(await ask(run, model, host, purpose))) {
    refusals.set(run, new Set(refusals.get(run)).add(host));
    throw new ConsentDenied(host);
  }
  // A consent that full storage cannot keep is only asked for again.
  await giveConsent(services.store, { ...subjectOf(session), recipient: host }).catch(() => undefined);
}

/** The model for a title, a summary or a verdict: the one in Settings, or `own` if the user refuses that. */
export async function helperModelWithConsent(
  run: Run,
  purpose: Purpose,
  own = modelOf(run.session.conversation.meta.value, run.services.settings),
): Promise<ModelRef | undefined> {
  const helper = helperModelOf(run.session.conversation.meta.value, run.services.settings);
  if (!helper) return undefined;
  await run.services.connections.prepare(helper, run.signal);
  const canFallBack = own && !(await hostToAskAbout(run, own));
  try {
    await requireConsent(run, helper, {
      ...purpose,
      ...(canFallBack && { otherwise: 'If you deny this, the conversation’s own model does the job.' }),
    });
    return helper;
  } catch (error) {
    if (canFallBack && error instanceof ConsentDenied) return own;
    throw error;
  }
}

async function ask(run: Run, model: ModelRef, host: string, purpose: Purpose): Promise<boolean> {
  const { approved } = await run.ask({
    tool: '',
    label: `Sending this conversation to ${host}`,
    reasons: [
      `${purpose.label} would use the hosted model ${model.model}, and this is a local conversation.`,
      `If you approve, all its messages and the files that are read in it may go to ${host}, now and later.`,
      ...(purpose.otherwise ? [purpose.otherwise] : []),
    ],
    detail: purpose.text ?? '',
  });
  run.show({ activity: 'Thinking' });
  return approved;
}
