/** Whether `Preview` can show a file in the language with this id. */
export function canPreview(language: string): boolean {
  return ['markdown', 'html', 'svg', 'mermaid', 'csv'].includes(language);
}
