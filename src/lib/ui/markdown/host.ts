/** What the place that shows some Markdown can do for it. A control appears only when its member is given. */
export interface MarkdownHost {
  openInCanvas?(code: string, language: string): void;
  /** Reads the file behind a relative image address. */
  readFile?(path: string): Promise<Blob | undefined>;
  openFile?(path: string): void;
}
