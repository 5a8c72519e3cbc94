import type { UiTables } from '$lib/ui/feature';
import type { Viewer } from '$lib/ui/preview/viewer-types';

const page: Viewer = { text: () => import('./PageViewer.svelte'), sourceFirst: true };
const component: Viewer = { ...page, sourceFirst: 'unless-by-agent' };

export default {
  viewers: { html: page, jsx: component, tsx: component },
} satisfies UiTables;
