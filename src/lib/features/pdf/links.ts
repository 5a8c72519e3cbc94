import { webAddress } from '$lib/markdown/addresses';
import { PDFLinkService } from './pdfjs';

/** Follows the links in a PDF. One that leads outside is held to the same rules as a link in a reply. */
export class Links extends PDFLinkService {
  override addLinkAttributes(link: HTMLAnchorElement, url: string): void {
    const address = webAddress(url);
    if (!address) return;
    link.href = link.title = address;
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }

  /** A link within the document works by its click handler. PDF.js would give it a `#…` address, which is a route here. */
  override getAnchorUrl(): string {
    return location.href;
  }
}

/** Prepares a page's links, which are empty boxes over its text, and its comments for screen readers. */
export function labelAnnotations(page: HTMLElement): void {
  for (const link of page.querySelectorAll('[data-internal-link] a:not([title])'))
    link.ariaLabel = 'Go to another place in this document';
  for (const comment of page.querySelectorAll('[role=comment]')) comment.role = 'note';
}
