import type { PreparedDocument } from './document';
import { webPageOf } from './web-page';

let printed: HTMLIFrameElement | undefined;

/** Opens the browser's print dialog on the document's web page. From there, it can be saved as a PDF. */
export async function printDocument(prepared: PreparedDocument): Promise<void> {
  const { html } = await webPageOf(prepared);
  // Some browsers return from `print` while the dialog is open, so a frame stays until the next one comes.
  printed?.remove();
  const frame = (printed = document.createElement('iframe'));
  // The page may run no script. It shares the app's origin only so that the app may print it.
  frame.sandbox.add('allow-same-origin', 'allow-modals');
  frame.style.cssText = 'position: fixed; width: 0; height: 0; visibility: hidden';
  frame.srcdoc = html;
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  await frame.contentDocument?.fonts.ready;
  frame.contentWindow?.print();
}
