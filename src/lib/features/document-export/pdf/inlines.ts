import { excerpt } from '$lib/base/text';
import type { Inline, Mark } from '$lib/markdown/nodes';
import { element, group, printable, type Content } from './content';
import type { Context, Frame } from './context';
import { formulaOf } from './math/formula';
import { pictureOf } from './pictures';
import { INLINE_CODE_SCALE, prose, WordBreaker } from './words';

/** Typst refuses a longer address. */
const MAX_ADDRESS = 8000;

/** The content of one paragraph, heading or cell. */
export function inlinesOf(nodes: Inline[], frame: Frame, context: Context): Content[] {
  const words = new WordBreaker(frame, context.fonts);
  const marks = new Set<Mark>();
  let followsNoteMark = false;
  const all = (children: Inline[]): Content[] => children.map(one);
  const lineBreak = (): Content => {
    words.endWord();
    return element('break');
  };

  function one(node: Inline): Content {
    const needsComma = followsNoteMark;
    if (!('children' in node)) followsNoteMark = node.kind === 'footnote-link';
    switch (node.kind) {
      case 'text':
        // A line that the author has ended ends here too, as it does on the screen.
        return group(
          node.text
            .split('\n')
            .flatMap((line, index) => [index > 0 ? lineBreak() : '', ...words.add(prose(line))]),
        );
      case 'code':
        return element('code', words.add(printable(node.text), INLINE_CODE_SCALE));
      case 'break':
        return lineBreak();
      case 'math':
        return formulaOf(node, frame, context);
      case 'footnote-link':
        // Notes 1 and 2 side by side would read as note 12.
        return group([needsComma ? element('note-comma') : '', context.footnote(node.number)]);
      case 'file-image':
      case 'data-image': {
        const name = node.alt || ('path' in node ? node.path : 'Picture');
        return pictureOf(node, node.alt, frame, context) ?? element('absent', words.add(prose(`[${name}]`)));
      }
      case 'link':
        if (node.url.length <= MAX_ADDRESS) return element('link', all(node.children), { url: node.url });
        context.notes.add(`The address ${excerpt(node.url, 60)} is too long for a link in a PDF.`);
        return group(all(node.children));
      case 'heading-link':
        return node.heading < context.headings.size
          ? element('heading-link', all(node.children), { heading: node.heading })
          : group(all(node.children));
      case 'file-link':
        return group(all(node.children));
      default: {
        // A mark inside the same mark adds nothing, and Typst would set emphasis in emphasis upright.
        if (marks.has(node.kind)) return group(all(node.children));
        marks.add(node.kind);
        const marked = element(node.kind, all(node.children));
        marks.delete(node.kind);
        return marked;
      }
    }
  }
  return all(nodes);
}
