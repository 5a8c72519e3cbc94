/**
 * shadcn/ui once kept the arguments of a colour in each variable (`--primary: 240 6% 10%`, used as
 * `hsl(var(--primary))`), and now keeps the whole colour. Models write both, and no value suits both, so the older
 * spelling is rewritten as it enters the document, before the browser paints.
 */
const ATTRIBUTES = ['style', 'fill', 'stroke', 'stop-color', 'flood-color', 'color'];
const STYLED = ['style', ...ATTRIBUTES.map((name) => `[${name}*="--"]`)].join();

/** Gives a function that rewrites the uses and the definitions of these variables in CSS. */
function rewriterOf(names: string[]): (css: string) => string {
  const variable = `--(?:${names.join('|')})`;
  const use = new RegExp(String.raw`hsla?\(\s*(var\(${variable}\))\s*(?:(\))|[/,])`, 'g');
  const channel = String.raw`(?:[\d.]+(?:deg|%)?|var\(--[\w-]+\))`;
  const definition = new RegExp(
    String.raw`(?<![\w-])(${variable}:\s*)(${channel}[ ,]+${channel}[ ,]+[\d.]+%(?: ?/ ?[\d.]+%?)?)`,
    'g',
  );
  return (css) =>
    css
      .replace(use, (_, colour: string, isOpaque) => (isOpaque ? colour : `hsl(from ${colour} h s l /`))
      .replace(definition, '$1hsl($2)');
}

export function keepColoursWhole(names: string[]): void {
  const rewrite = rewriterOf(names);

  function mend(node: Node | null): void {
    if (!node?.nodeValue?.includes('--')) return;
    const css = rewrite(node.nodeValue);
    if (css !== node.nodeValue) node.nodeValue = css;
  }

  function visit(node: Node): void {
    if (node.parentElement?.localName === 'style') mend(node);
    if (!(node instanceof Element)) return;
    for (const element of [node, ...node.querySelectorAll(STYLED)]) {
      for (const name of ATTRIBUTES) mend(element.getAttributeNode(name));
      if (element.localName === 'style') element.childNodes.forEach(mend);
    }
  }

  new MutationObserver((records) => {
    for (const { type, target, attributeName, addedNodes } of records) {
      if (attributeName) mend((target as Element).getAttributeNode(attributeName));
      if (type === 'characterData') visit(target);
      addedNodes.forEach(visit);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
  visit(document.documentElement);
}
