import type { UiTables } from '$lib/ui/feature';
import type { Viewer } from '$lib/ui/preview/viewer-types';

const viewer: Viewer = { bytes: () => import('./OfficeViewer.svelte') };

export default { viewers: { docx: viewer, pptx: viewer } } satisfies UiTables;
