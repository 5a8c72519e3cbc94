/** Copies a text with its rich form. That is a promise, since Safari lets a page copy only while it handles the press. */
export function writeClipboard(text: string, html: Promise<string>): Promise<void> {
  const part = async (type: string, content: string | Promise<string>): Promise<Blob> =>
    new Blob([await content], { type });
  return navigator.clipboard.write([
    new ClipboardItem({ 'text/plain': part('text/plain', text), 'text/html': part('text/html', html) }),
  ]);
}
