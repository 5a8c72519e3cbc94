import type { ApprovalMode } from '$lib/domain/config';
import type { ModelInfo, ModelOptions, ModelRef } from '$lib/domain/models';
import { modelOf } from './model-choice';
import { RunFailure, type Run } from './run';
import { TOOLS } from './tools';
import type { Tool } from './tools/tool';

/** Who answers, and with what. It holds no changing state, so each request can extend the one before. */
export interface Setup {
  model: ModelRef;
  info: ModelInfo;
  system: string;
  tools: Tool[];
  options?: ModelOptions;
  approval: ApprovalMode;
}

const INTRODUCTION =
  'You are an assistant in Easel, where the user sees a chat beside a canvas that you both edit. Reply in Markdown. ' +
  'Text in <context> tags comes from Easel, not from the user.';
const WITH_TOOLS =
  'Put scripts and documents that the user will keep in the canvas, and do not repeat them in the chat. ' +
  'Prefer small edits to rewrites. The user can run Python and Bash canvases.';
const WITHOUT_TOOLS =
  'You have no tools here: you cannot edit the canvas, read files or run code. Say so when asked to, ' +
  'and give code in a fenced block, which the user can open in the canvas.';

export async function setupOf({ services, session }: Pick<Run, 'services' | 'session'>): Promise<Setup> {
  const meta = session.conversation.meta.value;
  const model = modelOf(meta, services.settings.preferences.value, services.settings.connections.value);
  const info = model && services.connections.infoOf(model);
  if (!model || !info) throw new RunFailure('no-model', 'No model is chosen for this conversation.');
  const tools = info.tools === false ? [] : TOOLS.filter((tool) => tool.offered?.(services) ?? true);
  const system = [INTRODUCTION, tools.length > 0 ? WITH_TOOLS : WITHOUT_TOOLS].join('\n');
  return Promise.resolve({ model, info, system, tools, approval: meta.approval ?? 'risky' });
}
