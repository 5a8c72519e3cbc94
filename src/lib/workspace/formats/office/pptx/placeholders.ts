import { child, children, type XmlElement } from '../xml';

/** A master has one placeholder of each of these kinds, and the other kinds inherit from its body. */
const MASTER_KINDS = new Map([
  ['title', 'title'],
  ['ctrTitle', 'title'],
  ['dt', 'dt'],
  ['ftr', 'ftr'],
  ['hdr', 'hdr'],
  ['sldNum', 'sldNum'],
  ['sldImg', 'sldImg'],
]);

export const shapeTreeOf = (root: XmlElement | undefined): XmlElement | undefined =>
  child(root, 'cSld', 'spTree');

function placeholderOf(shape: XmlElement): XmlElement | undefined {
  return child(shape.children[0], 'nvPr', 'ph');
}

/** A placeholder is a shape whose place and style come from the layout. Other shapes have no kind. */
export function placeholderKind(shape: XmlElement): string | undefined {
  const placeholder = placeholderOf(shape);
  return placeholder && (MASTER_KINDS.get(placeholder.attributes.type ?? '') ?? 'body');
}

/** The placeholders of the layout and of the master from which a shape inherits, nearest first. */
export function inheritedShapes(
  shape: XmlElement,
  layout: XmlElement | undefined,
  master: XmlElement | undefined,
): XmlElement[] {
  const kind = placeholderKind(shape);
  if (!kind) return [];
  const indexOf = (each: XmlElement): string => placeholderOf(each)?.attributes.idx ?? '0';
  const [inLayout = [], inMaster = []] = [layout, master].map((root) =>
    children(shapeTreeOf(root), 'sp').filter((each) => placeholderKind(each) === kind),
  );
  const nearest = inLayout.find((each) => indexOf(each) === indexOf(shape)) ?? inLayout[0];
  return [nearest, inMaster[0]].filter((each) => each !== undefined);
}

/** The list styles, such as bullets, that a shape inherits, nearest first. */
export function inheritedListStyles(
  shape: XmlElement,
  layout: XmlElement | undefined,
  master: XmlElement | undefined,
): (XmlElement | undefined)[] {
  const kind = placeholderKind(shape);
  return [
    ...inheritedShapes(shape, layout, master).map((each) => child(each, 'txBody', 'lstStyle')),
    child(master, 'txStyles', kind === 'title' || kind === 'body' ? `${kind}Style` : 'otherStyle'),
  ];
}
