import type { UiTables } from '$lib/ui/feature';
import CopyReply from './CopyReply.svelte';

export default {
  slots: {
    overEditor: [{ load: () => import('./EditorClipboard.svelte') }],
    aboveTranscript: [{ load: () => import('./SelectionCopy.svelte') }],
    copyReply: [{ component: CopyReply }],
  },
} satisfies UiTables;
