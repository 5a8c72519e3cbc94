import type { LivePage, PageSource } from '$lib/workspace/preview/live-page';

export interface PageProps {
  source: PageSource;
  path: string;
  /** The text on show, which may be newer than the file's last revision. */
  text: string;
  live: LivePage;
}

declare module '$lib/ui/slots' {
  interface SlotProps {
    /** Buttons at the end of the toolbar above a previewed page. */
    pageToolbar: PageProps;
  }
}
