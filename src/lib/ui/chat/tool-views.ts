import type { LucideIcon } from '@lucide/svelte';
import BookOpen from '@lucide/svelte/icons/book-open';
import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import FileText from '@lucide/svelte/icons/file-text';
import FolderOpen from '@lucide/svelte/icons/folder-open';
import GitMerge from '@lucide/svelte/icons/git-merge';
import Image from '@lucide/svelte/icons/image';
import ListChecks from '@lucide/svelte/icons/list-checks';
import PanelRight from '@lucide/svelte/icons/panel-right';
import Pencil from '@lucide/svelte/icons/pencil';
import Plug from '@lucide/svelte/icons/plug';
import Search from '@lucide/svelte/icons/search';
import Terminal from '@lucide/svelte/icons/terminal';
import Wrench from '@lucide/svelte/icons/wrench';
import type { Component } from 'svelte';
import type { ShownCall } from '$lib/domain/conversation/transcript';
import type { Session } from '$lib/workspace/session';

export interface ToolExtraProps extends ShownCall {
  session: Session;
  running: boolean;
}

interface ToolLook {
  icon: LucideIcon;
  /** Shown under the tool's line, open or not. */
  extra?: () => Promise<{ default: Component<ToolExtraProps> }>;
}

const LOOKS: Record<string, ToolLook> = {
  open_canvas: { icon: PanelRight },
  edit_canvas: { icon: Pencil },
  read_canvas: { icon: FileText },
  write_file: { icon: Pencil },
  edit_file: { icon: Pencil },
  read_file: { icon: FileText },
  list_files: { icon: FolderOpen },
  run_code: { icon: Terminal, extra: () => import('$lib/features/run-code/components/AgentOutput.svelte') },
  generate_image: { icon: Image },
  search_files: { icon: Search },
  use_skill: { icon: BookOpen },
  search_history: { icon: Search },
  start_task: { icon: ListChecks },
  update_task_step: { icon: ListChecks },
  get_task_status: { icon: ListChecks },
  complete_task: { icon: ListChecks },
  stop_task: { icon: ListChecks },
  launch_child_conversation: { icon: CornerDownRight },
  apply_child_changes: { icon: GitMerge },
};

export function lookOf(tool: string): ToolLook {
  return (Object.hasOwn(LOOKS, tool) && LOOKS[tool]) || { icon: tool.startsWith('mcp_') ? Plug : Wrench };
}

/** A call's arguments as name and text. Arguments that are not a JSON object show as they were written. */
export function argumentsOf(json: string): [string, string][] {
  try {
    return Object.entries(JSON.parse(json) as object).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
    ]);
  } catch {
    return json ? [['arguments', json]] : [];
  }
}
