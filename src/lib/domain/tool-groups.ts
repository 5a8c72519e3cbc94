const GROUPS = {
  canvas: { label: 'Edit the canvas', tools: ['open_canvas', 'edit_canvas', 'read_canvas'] },
  read: { label: 'Read files', tools: ['read_file', 'list_files', 'search_files'] },
  write: { label: 'Write files', tools: ['write_file', 'edit_file', 'apply_child_changes'] },
  code: { label: 'Run code', tools: ['run_code'] },
  images: { label: 'Generate images', tools: ['generate_image'] },
  tasks: {
    label: 'Plan tasks',
    tools: ['start_task', 'update_task_step', 'get_task_status', 'complete_task', 'stop_task'],
  },
  children: { label: 'Launch child conversations', tools: ['launch_child_conversation'] },
};

export type ToolGroup = keyof typeof GROUPS;

/** What a profile can allow, in the order shown. */
export const TOOL_GROUPS = Object.entries(GROUPS).map(([id, group]) => ({ id: id as ToolGroup, ...group }));

/** A tool that is in no group is allowed unless none is. */
export function isAllowed(tool: string, allowed: readonly ToolGroup[] | undefined): boolean {
  if (!allowed) return true;
  const group = TOOL_GROUPS.find(({ tools }) => tools.includes(tool));
  return group ? allowed.includes(group.id) : allowed.length > 0;
}
