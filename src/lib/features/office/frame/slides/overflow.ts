import { addStyle, all } from '../dom';

const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3];

// The library fits each text box again a moment later, so these rules have to outrank its inline styles.
addStyle(`.refitted {
  transform: scale(var(--fit)) !important;
  width: calc(100% / var(--fit)) !important;
  height: calc(100% / var(--fit)) !important;
  overflow: visible !important;
}`);

/**
 * Keeps text readable where it needs more room than it had in PowerPoint, as it often does in a substitute font. The
 * library cuts off the last rows of such a table, and shrinks such a paragraph until it is one line long.
 */
export function showOverflow(slide: HTMLElement): void {
  for (const frame of all(slide, 'div:has(> table)')) frame.style.overflow = 'visible';
  for (const box of all(slide, 'div[style*="scale("]')) {
    const { transform, whiteSpace, display } = box.style;
    if (display !== 'flex' || whiteSpace === 'nowrap' || !/^scale\(0\.\d+\)$/.test(transform)) continue;
    box.classList.add('refitted');
    for (const scale of SCALES) {
      box.style.setProperty('--fit', String(scale));
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }
}
