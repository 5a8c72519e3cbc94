import type { RevisionAuthor } from './files';

/** A writer's version of a file, set aside because it clashed with another change or was an unclear answer to an AI Action. */
export interface Proposal {
  id: string;
  /** The file's id. */
  file: string;
  time: number;
  hash: string;
  /** The content that the file kept instead. */
  base: string;
  author: RevisionAuthor;
  /** Where the two differ: each range of `base`, and the length of its replacement, with LF for line ends. */
  places?: [from: number, to: number, length: number][];
  /** The authors of the text that the file kept there. */
  rivals?: RevisionAuthor[];
  /** Where the change came from, if `author` does not say enough. */
  source?: 'child' | 'undo' | 'device' | 'action' | 'branch';
}

const AUTHORS: Record<RevisionAuthor, string> = {
  user: 'the user',
  agent: 'an agent',
  script: 'a script',
  folder: 'an edit on disk',
  import: 'an import',
};

/** The subject of a sentence, such as "The user and a script". */
export function nameAuthors(authors: RevisionAuthor[]): string {
  const names =
    new Intl.ListFormat('en').format(authors.map((author) => AUTHORS[author])) || 'something else';
  return names.charAt(0).toUpperCase() + names.slice(1);
}

/** Whether the user alone wrote the text that the file kept. */
export function keptUsersText({ rivals }: Proposal): boolean {
  return rivals?.length === 1 && rivals[0] === 'user';
}

const WRITERS: Record<RevisionAuthor | 'child' | 'undo' | 'branch', string> = {
  user: 'Another change',
  agent: 'The agent',
  script: 'A script',
  folder: 'An edit on disk',
  import: 'An import',
  child: 'A child conversation',
  undo: 'Undo',
  branch: 'The update from the branch',
};

/** Tells the user why there is something to review. */
export function explainProposal(proposal: Proposal): string {
  const { author, source, rivals = [] } = proposal;
  if (source === 'device')
    return 'This file was also changed on another device or in another tab. Both versions are kept.';
  if (source === 'action') return 'The reply may not be an exact replacement, so your text was kept.';
  const writer = WRITERS[source ?? author];
  if (keptUsersText(proposal)) return `${writer} touched lines that you had changed. Your text was kept.`;
  const named = { ...AUTHORS, user: 'you', agent: 'another reply or child conversation' };
  const others = new Intl.ListFormat('en').format(rivals.map((rival) => named[rival]));
  return `${writer} touched lines that had been changed ${others ? `by ${others}` : 'meanwhile'}. That text was kept.`;
}
