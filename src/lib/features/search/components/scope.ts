import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Project } from '$lib/domain/projects';
import { conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';

/** The palette's filters. A field that is left out does not narrow the results. */
export interface SearchFilter {
  project?: string;
  tag?: string;
  archived?: boolean;
}

/** Where a document's text is shown. */
export interface Place {
  kind: 'conversation' | 'project';
  id: string;
  title: string;
  archived?: boolean;
}

export function passes(
  row: Pick<ConversationRow, 'project' | 'tags' | 'archived'>,
  filter: SearchFilter,
): boolean {
  return (
    (filter.project === undefined || filter.project === row.project) &&
    (filter.tag === undefined || !!row.tags?.includes(filter.tag)) &&
    (filter.archived === undefined || filter.archived === !!row.archived)
  );
}

/** The documents that a filter lets through. Files that conversations share are shown in the newest. */
export function placesOf(
  rows: readonly ConversationRow[],
  projects: readonly Pick<Project, 'id' | 'name'>[],
  filter: SearchFilter,
): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const { id, title, archived, workspace } of rows.filter((row) => passes(row, filter)).reverse()) {
    const place: Place = { kind: 'conversation', id, title, archived };
    places.set(conversationDoc(id), place).set(workspaceDoc(workspace), place);
  }
  for (const { id, name } of projects) {
    if (passes({ project: id }, filter)) places.set(workspaceDoc(id), { kind: 'project', id, title: name });
  }
  return places;
}
