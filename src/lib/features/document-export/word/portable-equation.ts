import { Math as Equation, type IContext, type IXmlableObject } from 'docx';

const SIGN = /([()[\]|\p{Sm}*/\u2000-\u200a-])/u;
/** Brackets, bars and the wider spaces. */
const MISREAD = /[()[\]|\u2000-\u200a]/;
/** Brackets around a simple operand are read rightly, unless their run is split. */
const PAIR = /\([\p{L}\p{N},]+\)/gu;
const LITERAL = { 'm:lit': {} };
const UPRIGHT = { 'm:sty': { _attr: { 'm:val': 'p' } } };

const isRun = (node: IXmlableObject): boolean => 'm:r' in node;

/** Splits a run at its signs, and marks those that LibreOffice would misread. */
function split(run: IXmlableObject, isFirst: boolean, isLast: boolean): IXmlableObject[] {
  const parts = run['m:r'] as IXmlableObject[];
  const partOf = (name: string): unknown[] => (parts.find((part) => name in part)?.[name] ?? []) as unknown[];
  const properties = partOf('m:rPr') as IXmlableObject[];
  if (properties.some((each) => 'm:nor' in each || 'm:lit' in each)) return [run];
  const whole = String(partOf('m:t').at(-1));
  const pieces = whole.split(SIGN).filter(Boolean);
  const lacksOperand = (text: string, index: number): boolean =>
    SIGN.test(text) &&
    !MISREAD.test(text) &&
    ((isLast && index === pieces.length - 1) || (isFirst && index === 0 && !/[+−±-]/.test(text)));
  if (!MISREAD.test(whole.replace(PAIR, '')) && !pieces.some(lacksOperand)) return [run];

  const groups: { text: string; literal: boolean }[] = [];
  for (const [index, text] of pieces.entries()) {
    const literal = MISREAD.test(text) || lacksOperand(text, index);
    const last = groups.at(-1);
    if (last?.literal === literal) last.text += text;
    else groups.push({ text, literal });
  }
  const upright = properties.length > 0 ? properties : [UPRIGHT];
  return groups.map(({ text, literal }) => ({
    'm:r': [
      ...(literal ? [{ 'm:rPr': [LITERAL, ...upright] }] : parts.filter((part) => 'm:rPr' in part)),
      { 'm:t': [{ _attr: { 'xml:space': 'preserve' } }, text] },
    ],
  }));
}

function marked(element: IXmlableObject): IXmlableObject {
  const [name = '', content] = Object.entries(element)[0] ?? [];
  if (!Array.isArray(content)) return element;
  const children = content as IXmlableObject[];
  return {
    [name]: children.flatMap((child, index) =>
      isRun(child) ? split(child, index === 0, index === children.length - 1) : marked(child),
    ),
  };
}

/**
 * LibreOffice parses the text of an equation again, in a language of its own. It then takes `|` for "or", and shows an
 * error for `[0, 1)` or for a row that begins with `=`. It leaves alone what is marked as literal, and to Word that
 * mark only means that the sign is not to be turned into a structure.
 */
export class PortableEquation extends Equation {
  override prepForXml(context: IContext): IXmlableObject | undefined {
    const xml = super.prepForXml(context);
    return xml && marked(xml);
  }
}
