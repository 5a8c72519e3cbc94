import theme from './theme.css?raw';

const ID = 'shadcn-theme';

/** Hands the theme to the page's Tailwind, once. It comes first, so that the page's own styles override it. */
export function addTheme(): void {
  if (document.getElementById(ID)) return;
  const style = Object.assign(document.createElement('style'), { id: ID, textContent: theme });
  style.setAttribute('type', 'text/tailwindcss');
  document.head.prepend(style);
}
