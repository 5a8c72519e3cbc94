import { send } from './port';

/** The frame cannot navigate, so the app follows links. */
export function handleLinks(): void {
  addEventListener('click', (event) => {
    const href = event.target instanceof Element && event.target.closest('a[href]')?.getAttribute('href');
    if (!href || event.defaultPrevented || /^(#|javascript:)/.test(href)) return;
    event.preventDefault();
    send({ open: href });
  });
}
