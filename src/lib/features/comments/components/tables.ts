import MessageSquareText from '@lucide/svelte/icons/message-square-text';
import type { CanvasProps } from '$lib/ui/canvas/slots';
import type { UiTables } from '$lib/ui/feature';

const when = ({ open }: CanvasProps): boolean => open.editable;
const toggle = { when, load: () => import('./CommentsToggle.svelte') };

export default {
  slots: {
    selectionToolbar: [{ load: () => import('./CommentButton.svelte') }],
    canvasHeader: [toggle],
    canvasToolbar: [toggle],
    overEditor: [{ when, load: () => import('./EditorComments.svelte') }],
  },
  tools: { add_comment: { icon: MessageSquareText, view: () => import('./CommentLink.svelte') } },
} satisfies UiTables;
