/** React empties the page after an error in rendering. This says why there is nothing to see. */
const STYLES = `
  div { position: fixed; inset: 0; overflow: auto; padding: 24px; background: #fff; color: #1f1e1b; font: 14px/1.5 Inter, -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Arial, sans-serif }
  strong { font-size: 15px; font-weight: 600 }
  pre { margin: 12px 0 0; padding: 12px; border-radius: 8px; background: #fcecea; color: #b3261e; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
  @media (prefers-color-scheme: dark) {
    div { background: #191a1b; color: #e9e8e4; color-scheme: dark }
    pre { background: #38201e; color: #f59a91 }
  }`;

let isShown = false;

/** Shows the message for as long as the page has nothing else to show. The first error is the likeliest cause. */
export function explainIfBlank(message: string): void {
  const check = (): void => void setTimeout(() => !isShown && isBlank() && show(message));
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', check);
  else check();
}

export function isBlank(): boolean {
  const { body } = document;
  if (!body || body.innerText.trim()) return false;
  return ![...body.querySelectorAll('*')].some((element) => {
    const { width, height } = element.getBoundingClientRect();
    return width * height > 0 && (element.shadowRoot || !isBareBox(element));
  });
}

function isBareBox(element: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const isPainted = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none';
  return element.matches('div, main, section') && !isPainted;
}

function show(message: string): void {
  const make = (name: string, textContent = ''): HTMLElement =>
    Object.assign(document.createElement(name), { textContent });
  const panel = Object.assign(make('div'), { role: 'alert' });
  panel.append(make('strong', 'This page could not be shown'), make('pre', message.slice(0, 2000)));
  const host = make('easel-error');
  host.attachShadow({ mode: 'open' }).append(make('style', STYLES), panel);
  document.documentElement.append(host);
  isShown = true;

  const observer = new MutationObserver(() => {
    if (isBlank()) return;
    observer.disconnect();
    host.remove();
    isShown = false;
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
}
