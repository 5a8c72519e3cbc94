import * as z from 'zod';
import type { AgentFeature } from '$lib/agent/feature';
import { defineTool } from '$lib/agent/tool';
import { addComment } from './add-comment';
import { commentsNotice } from './notice';
import { dropLaterComments } from './versions';

export default {
  tools: [
    defineTool({
      name: 'add_comment',
      group: 'canvas',
      description:
        'Comment on a text file without editing it. quote is a few exact words; a thread’s quote replies to it.',
      input: { path: z.string(), quote: z.string(), text: z.string() },
      // Only changes to files come back from a child that works on copies, so its comments would be lost.
      offered: ({ session }) => (session.conversation.meta.value.files?.workspace ?? 'shared') === 'shared',
      activity: ({ path }) => `Commenting on ${path ?? 'a file'}`,
      run: (input, run) => addComment(run, input),
    }),
  ],
  notices: [commentsNotice],
  onBranch: (source, path) => ({ finish: (branch) => dropLaterComments(source, path, branch) }),
} satisfies AgentFeature;
