export const SETTINGS_DOC = 'settings';

const CONVERSATION = 'conversation/';

export function conversationDoc(id: string): string {
  return CONVERSATION + id;
}

/** The conversation that a document holds, if it holds one. */
export function conversationIdOf(doc: string): string | undefined {
  return doc.startsWith(CONVERSATION) ? doc.slice(CONVERSATION.length) : undefined;
}

/** A document for this device alone. It is saved like any other, but never synced or backed up. */
export function isLocalDoc(doc: string): boolean {
  return doc.startsWith('local/');
}

/** Whether the document is of a kind that a later release added. Sync and backups copy it unchanged. */
export function isOfUnknownKind(doc: string): boolean {
  return !/^(settings$|(conversation|workspace|canvas|local)\/)/.test(doc);
}

export function workspaceDoc(id: string): string {
  return `workspace/${id}`;
}

/** Starts the ids of the documents that hold work from a conversation that another device deleted. */
export const RESCUED_PREFIX = 'local/rescued/';

/** Named after the revision that it starts from, so two devices that open a file create the same document. */
export function canvasDoc(workspace: string, revision: string): string {
  return `canvas/${workspace}/${revision}`;
}

/** The key of the device slot that notes a workspace's push until its outcome is known. */
export function pushAttemptKey(workspace: string): string {
  return `push/${workspace}`;
}

/** The key of the device slot that holds a workspace's linked folder. */
export function folderLinkKey(workspace: string): string {
  return `folder/${workspace}`;
}

/** The workspace that a workspace or canvas document is part of. */
export function workspaceIdOf(doc: string): string | undefined {
  return /^(?:workspace|canvas)\/([^/]+)/.exec(doc)?.[1];
}
