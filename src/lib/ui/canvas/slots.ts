import type { Session } from '$lib/workspace/session';
import type { ChatProps, SlotName } from '../slots';
import type { OpenFile } from './open-file.svelte';

export interface CanvasProps {
  open: OpenFile;
  session: Session;
  fileId: string;
}

declare module '../slots' {
  interface SlotProps {
    /** Buttons at the end of the canvas's header. */
    canvasHeader: CanvasProps;
    aboveEditor: CanvasProps;
    /** Floats over the editor. A part positions itself. */
    overEditor: CanvasProps;
    /** Buttons in the toolbar that floats at the editor's selection. */
    selectionToolbar: CanvasProps;
    belowEditor: CanvasProps;
    /** The first controls in the toolbar under a file that can be edited. */
    canvasToolbar: CanvasProps;
    /** The controls under a file that cannot be edited, such as a workbook. */
    readOnlyToolbar: CanvasProps;
    /** Buttons above the diff of two contents of the file, given by their hashes. Null means no content. */
    diffActions: { open: OpenFile; before: string | null; after: string | null };
    /** At the foot of the pane, also when no file is open. A part with `data-fills-pane` hides the rest. */
    belowCanvas: ChatProps;
    /** Buttons in the bar of a script's console. */
    consoleBar: { view: ChatProps['view'] };
  }
}

export const CANVAS_SLOTS: SlotName[] = [
  'canvasHeader',
  'aboveEditor',
  'overEditor',
  'selectionToolbar',
  'belowEditor',
  'canvasToolbar',
];
