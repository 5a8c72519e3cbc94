import { PIXEL } from '../documents';
import type { SamplePart } from './package';

export const image = (path: string): SamplePart => ({ type: 'image', path, content: PIXEL });

export const graphic = (kind: string, content: string) =>
  `<a:graphic><a:graphicData uri="${kind.startsWith('http') ? '' : 'http://schemas.openxmlformats.org/drawingml/2006/'}${kind}">${content}</a:graphicData></a:graphic>`;

export const CHART = graphic('chart', '<c:chart r:id="chart"/>');
export const SMART_ART = graphic('diagram', '<dgm:relIds r:dm="diagram"/>');

/** A DrawingML run and paragraph. */
export const textRun = (text: string, attributes = '', properties = '') =>
  `<a:r><a:rPr ${attributes}>${properties}</a:rPr><a:t>${text}</a:t></a:r>`;
export const line = (content: string, properties = '', level = 0) =>
  `<a:p><a:pPr lvl="${level}">${properties}</a:pPr>${content.startsWith('<') ? content : textRun(content)}</a:p>`;

const points = (values: (string | number | undefined)[]) =>
  `<c:ptCount val="${values.length}"/>` +
  values
    .map((value, index) => (value === undefined ? '' : `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`))
    .join('');
const texts = (...values: string[]) =>
  `<c:strRef><c:f>a</c:f><c:strCache>${points(values)}</c:strCache></c:strRef>`;
export const numbers = (values: (string | number | undefined)[], format = 'General') =>
  `<c:numRef><c:f>b</c:f><c:numCache><c:formatCode>${format}</c:formatCode>${points(values)}</c:numCache></c:numRef>`;
export const series = (name: string, data: Record<string, string>, index = 0) =>
  `<c:ser><c:idx val="${index}"/><c:order val="${index}"/><c:tx>${texts(name)}</c:tx>${Object.entries(data)
    .map(([role, content]) => `<c:${role}>${content}</c:${role}>`)
    .join('')}</c:ser>`;
const title = (text: string) => `<c:title><c:tx><c:rich><a:bodyPr/>${line(text)}</c:rich></c:tx></c:title>`;

export const chart = (folder: string, plot: string): SamplePart => ({
  type: 'chart',
  path: `${folder}/charts/chart1.xml`,
  content: `<c:chartSpace><c:chart>${title('Harvest')}<c:plotArea>${plot}</c:plotArea><c:legend/></c:chart></c:chartSpace>`,
});

const MONTHS = texts('May', 'June');
export const COLUMNS =
  `<c:barChart><c:barDir val="col"/><c:grouping val="clustered"/>` +
  series('Beans', { cat: MONTHS, val: numbers(['4.4000000000000004', 7]) }) +
  series('Peas', { cat: MONTHS, val: numbers([undefined, 2]) }, 1) +
  `<c:axId val="1"/><c:axId val="2"/></c:barChart>` +
  `<c:catAx><c:axId val="1"/><c:delete val="0"/><c:crossAx val="2"/></c:catAx>` +
  `<c:valAx><c:axId val="2"/><c:delete val="0"/>${title('Kilos')}<c:crossAx val="1"/></c:valAx>`;
export const COLUMNS_MARKDOWN = `[Chart: Harvest (column; axes: Kilos)]

|  | Beans | Peas |
| --- | --- | --- |
| May | 4.4 |  |
| June | 7 | 2 |`;

/** Its points are stored in another order than they are shown. */
export const smartArt = (folder: string): SamplePart => ({
  type: 'diagramData',
  path: `${folder}/diagrams/data1.xml`,
  content: `<dgm:dataModel><dgm:ptLst><dgm:pt modelId="0" type="doc"/>${['Reap', 'Water', 'Sow']
    .map((text) => `<dgm:pt modelId="${text}"><dgm:t>${line(text)}</dgm:t></dgm:pt>`)
    .join('')}</dgm:ptLst><dgm:cxnLst>
    <dgm:cxn srcId="0" destId="Reap" srcOrd="1"/><dgm:cxn srcId="0" destId="Sow" srcOrd="0"/>
    <dgm:cxn srcId="Sow" destId="Water" srcOrd="0"/></dgm:cxnLst></dgm:dataModel>`,
});
export const SMART_ART_MARKDOWN = '[SmartArt:\n- Sow\n   - Water\n- Reap\n]';

/** Office Math. `math('f', { num: 'a', den: 'b' })` is a fraction. */
export const mathRun = (text: string, properties = '') =>
  text.startsWith('<') ? text : `<m:r><m:rPr>${properties}</m:rPr><m:t>${text}</m:t></m:r>`;
export const math = (name: string, parts: Record<string, string>, properties = '') =>
  `<m:${name}><m:${name}Pr>${properties}</m:${name}Pr>${Object.entries(parts)
    .map(([part, content]) => `<m:${part}>${content && mathRun(content)}</m:${part}>`)
    .join('')}</m:${name}>`;
