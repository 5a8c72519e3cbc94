import { splitFrontMatter } from '$lib/markdown/front-matter';
import { normaliseLineEnds } from '$lib/markdown/parse';
import type { Workspace } from '$lib/workspace/files/workspace';
import { threadsIn } from '../comments/threads';
import type { PreparedDocument } from './document';

/** Easel does not know the user's name, and this is what Word calls a writer without one. */
const USER = 'Author';

/** The open threads of a file whose content is `text`. One whose passage is not in the body goes at its start. */
export async function openComments(
  workspace: Workspace,
  file: string,
  text: string,
): Promise<PreparedDocument['comments']> {
  const open = (await threadsIn(workspace, file, text)).filter(({ resolved }) => !resolved);
  if (open.length === 0) return undefined;
  const source = splitFrontMatter(normaliseLineEnds(text).replace(/^\ufeff/, '')).body;
  // The body is the end of the text, so an offset is counted from there.
  const inBody = (offset = 0): number =>
    Math.max(source.length - normaliseLineEnds(text.slice(offset)).length, 0);
  const threads = open.map(({ messages, ...range }) => {
    const [from, to] = [inBody(range.from), inBody(range.to)];
    // The passage is not quoted, since it may have been deleted to keep it from the reader.
    const preface = from < to ? '' : 'On a passage that is not in this document:\n';
    return {
      from,
      to,
      messages: messages.map(({ author = USER, text, time }, index) => ({
        author,
        text: index > 0 ? text : preface + text,
        time,
      })),
    };
  });
  return { source, threads };
}
