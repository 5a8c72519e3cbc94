import type { Notice } from '$lib/agent/feature';
import { setupOf } from '$lib/agent/prompt/setup';
import type { Run } from '$lib/agent/run';
import { findTool } from '$lib/agent/tool';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { changesIn } from '$lib/domain/conversation/folds';
import { isPage } from '$lib/workspace/preview/access';
import { TOOL_NAME } from './protocol';

const ADVICE = `Before you answer, try it with ${TOOL_NAME} and mend what is wrong.`;
const WRITING_TOOL = /^(open|edit|write)_(canvas|file)$/;
const PART_OF_A_PAGE = /\.(css|m?js|ts)$/i;

function pathsSavedIn(events: readonly ConversationEvent[]): string[] {
  const results = events.filter((event) => event.kind === 'tool-result' && WRITING_TOOL.test(event.tool));
  return changesIn(results).map(({ path }) => path);
}

/** Reminds the agent to check a page that it has changed: once after each message of the user's, and after each check. */
export async function reminder(run: Run): Promise<Notice | undefined> {
  const { path } = run;
  const start = path.findLastIndex(
    (event) => event.kind === 'user' || (event.kind === 'tool-result' && event.tool === TOOL_NAME),
  );
  const since = path.slice(start + 1);
  if (since.some((event) => event.kind === 'context' && event.note.endsWith(ADVICE))) return undefined;
  const saved = pathsSavedIn(since);
  const hasPage = (paths: string[]): boolean => paths.some((each) => isPage({ path: each }));
  const changesPage =
    hasPage(saved) || (saved.some((each) => PART_OF_A_PAGE.test(each)) && hasPage(pathsSavedIn(path)));
  if (!changesPage || !findTool((await setupOf(run)).tools, TOOL_NAME)) return undefined;
  return { note: `You have changed a page or a file that one may use. ${ADVICE}` };
}
