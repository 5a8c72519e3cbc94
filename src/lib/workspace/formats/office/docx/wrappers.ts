import { child, flagOf, type XmlElement } from '../xml';

const CHANGES = new Map([
  ['ins', 'Inserted'],
  ['del', 'Deleted'],
  ['moveTo', 'Moved here'],
  ['moveFrom', 'Moved away'],
]);

/** The label of a tracked change, such as "Deleted by Ada". Undefined for any other element. */
export function changeLabel({ name, attributes: { author } }: XmlElement): string | undefined {
  const change = CHANGES.get(name);
  return change && author ? `${change} by ${author}` : change;
}

/** An empty content control shows a prompt, which must not be taken for an answer. */
export function showsPrompt(control: XmlElement): boolean {
  return flagOf(control, 'sdtPr', 'showingPlcHdr') ?? false;
}

export function checkBoxOf(control: XmlElement): string | undefined {
  const box = child(control, 'sdtPr', 'checkbox');
  return box && (flagOf(box, 'checked') ? '[x]' : '[ ]');
}

/**
 * The children of an element, with content controls and custom XML replaced by what they hold. Those can stand
 * around paragraphs, rows and cells. A control that is a prompt or a check box is moved inside its paragraphs,
 * where it is read like any other.
 */
export function unwrapped(parent: XmlElement | undefined): XmlElement[] {
  return (parent?.children ?? []).flatMap((element) => {
    if (element.name === 'customXml') return unwrapped(element);
    if (element.name !== 'sdt') return element;
    const content = unwrapped(child(element, 'sdtContent'));
    return showsPrompt(element) || checkBoxOf(element)
      ? content.map((each) => pushedInto(each, element))
      : content;
  });
}

function pushedInto(element: XmlElement, control: XmlElement): XmlElement {
  if (element.name !== 'p')
    return { ...element, children: element.children.map((each) => pushedInto(each, control)) };
  const content = { ...element, name: 'sdtContent' };
  const inner = {
    ...control,
    children: [child(control, 'sdtPr'), content].filter((each) => each !== undefined),
  };
  return { ...element, children: [child(element, 'pPr'), inner].filter((each) => each !== undefined) };
}
