import { listScriptLanguages } from '$lib/sandbox/languages';
import { LIBRARY_SUMMARY } from '$lib/sandbox/preview/libraries/summary';
import { teamPrompt } from '../members';
import type { AgentScope } from '../run';
import { findTool, type Tool } from '../tool';
import { firstDay } from './date';
import { hasSmallWindow } from './light-set';

const INTRODUCTION =
  'You are an assistant in Easel, where the user sees a chat beside a canvas that you both edit.';
const WITHOUT_CANVAS = 'Give code in a fenced block, which the user can open in the canvas.';
const WITHOUT_TOOLS =
  'You have no tools here: you cannot edit the canvas, read files or run code. Say so when asked to.';

const FULL = {
  general:
    `${INTRODUCTION} Text in <context> tags comes from Easel, not from the user. ` +
    'Reply in Markdown: tables, $math$ and mermaid blocks are drawn. ' +
    'Link a workspace file as [name](path), a page as [name](report.pdf#page=3), and show a picture as ![name](path).',
  canvas:
    'Put scripts and documents that the user will keep in the canvas, and do not repeat them in the chat. ' +
    `Prefer small edits to rewrites. The user can run ${listScriptLanguages('and')} canvases, and view Markdown, HTML, SVG, Mermaid, CSV, PDF and Office files. ` +
    `HTML, or a .jsx or .tsx file with a default export, previews as an app. ${LIBRARY_SUMMARY} Other packages need the user’s leave.`,
};

/** A small model copies the markup and the examples that it is shown, and loses its way in long instructions. */
const LIGHT = {
  general: `${INTRODUCTION} The chat shows Markdown, math and links to files by their names.`,
  canvas: 'When a tool has given its result, answer the user in plain words.',
};

/** Its paragraphs go from the most general to the most particular. None may change during the work, or prompt caches miss. */
export function systemPrompt(
  { services, session, path, agent, team, info }: AgentScope,
  tools: Tool[],
  answerOnly: boolean,
): string {
  const { preferences, projects } = services.settings;
  const wording = hasSmallWindow(info) ? LIGHT : FULL;
  const paragraphs = [
    wording.general,
    firstDay(path),
    tools.length === 0 && !answerOnly && WITHOUT_TOOLS,
    findTool(tools, 'open_canvas') ? wording.canvas : WITHOUT_CANVAS,
    titled('The user’s own instructions', preferences.value.instructions),
    titled(
      'The project’s instructions',
      projects.get(session.conversation.meta.value.project ?? '')?.instructions,
    ),
    teamPrompt(team, agent),
    titled('Your instructions', agent.instructions),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function titled(title: string, text: string | undefined): string | undefined {
  return text?.trim() ? `${title}:\n${text.trim()}` : undefined;
}
