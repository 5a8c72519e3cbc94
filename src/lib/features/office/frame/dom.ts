export function element(tag: string, className = '', ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function all(root: ParentNode, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

export function addStyle(css: string): void {
  document.head.append(element('style', '', css));
}

/** The text nodes of each paragraph under `root`. A paragraph is any block with text of its own. */
export function paragraphsIn(root: Node): Text[][] {
  const paragraphs = new Map<Element | null | undefined, Text[]>();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest('style')) continue;
    const block = node.parentElement?.closest('p, div, td, li');
    if (!paragraphs.get(block)?.push(node as Text)) paragraphs.set(block, [node as Text]);
  }
  return [...paragraphs.values()];
}

export function textOf(nodes: Text[]): string {
  return nodes.map(({ data }) => data).join('');
}

/** Moves each link's address to `data-href`. A browser may connect to an `href` as soon as it is pointed at or pressed. */
export function disarmLinks(root: ParentNode): void {
  for (const link of all(root, 'a[href]')) {
    const href = link.getAttribute('href') ?? '';
    link.removeAttribute('href');
    link.dataset.href = href;
    Object.assign(link, { role: 'link', tabIndex: 0, title: href.startsWith('#') ? '' : href });
  }
}
