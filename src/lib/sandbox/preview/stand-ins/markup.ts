/** Finds the workspace files that are named in markup and styles which a script adds. */
import { LOADING_ATTRIBUTES, type Attributes } from './attributes';
import { replaceAddresses } from './style-addresses';
import type { WorkspaceFiles } from './workspace-files';
import { wrapMethod, wrapProperty } from './wrap';

const SELECTOR = [...LOADING_ATTRIBUTES.keys(), 'style', '[style*="url("]'].join();

export function watchMarkup(files: WorkspaceFiles, attributes: Attributes): void {
  /** Works on the text of a `<style>`, and on a `style` attribute. */
  async function linkStyles(node: Node | null): Promise<void> {
    const css = node?.nodeValue ?? '';
    if (!node || !/url\(|@import/i.test(css)) return;
    const linked = await replaceAddresses(css, (href) => files.urlOf(href));
    if (linked !== css && node.nodeValue === css) node.nodeValue = linked;
  }

  function visit(node: Node): void {
    if (node.parentElement?.localName === 'style') void linkStyles(node);
    if (!(node instanceof Element)) return;
    attributes.adopt(node);
    if (node.matches('[style*="url("]')) void linkStyles(node.getAttributeNode('style'));
    if (node.localName === 'style') node.childNodes.forEach(visit);
  }

  function visitAll(root: Node): void {
    visit(root);
    if (root instanceof Element || root instanceof ShadowRoot) root.querySelectorAll(SELECTOR).forEach(visit);
  }

  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === 'childList') addedNodes.forEach(visitAll);
      else visit(target);
    }
  });
  function watch<Root extends Node>(root: Root): Root {
    const attributeFilter = ['style', 'src', 'srcset', 'poster', 'href'];
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
    root.addEventListener('error', hideEarlyError, true);
    return root;
  }

  /** The browser may have tried an address before the observer saw it. */
  function hideEarlyError(event: Event): void {
    if (event.target instanceof Element && attributes.loading(event.target)) event.stopImmediatePropagation();
  }

  watch(document);
  wrapMethod(Element.prototype, 'attachShadow', (original, _, values) =>
    watch(original(...values) as ShadowRoot),
  );
  // A picture starts to load even in an element that is not in the page, where the observer does not look.
  wrapProperty(Element.prototype, 'innerHTML', {
    set(original, element, html) {
      original(html);
      if (!element.isConnected) visitAll(element);
    },
  });
}
