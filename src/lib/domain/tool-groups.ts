const LABELS = {
  canvas: 'Edit the canvas',
  read: 'Read files',
  write: 'Write files',
  code: 'Run code',
  images: 'Generate images',
  tasks: 'Plan tasks',
  children: 'Launch child conversations',
  commits: 'Propose commits',
};

/** A permission. Each tool declares the group that it belongs to, and a profile lists the groups that it allows. */
export type ToolGroup = keyof typeof LABELS;

/** In the order shown. */
export const TOOL_GROUPS = Object.entries(LABELS).map(([id, label]) => ({ id: id as ToolGroup, label }));

/** An agent that lists no groups is allowed them all. */
export function isAllowed(group: ToolGroup, allowed: readonly ToolGroup[] | undefined): boolean {
  return allowed?.includes(group) ?? true;
}
