import { zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MICROSOFT = 'http://schemas.microsoft.com/office';
const NAMESPACES = Object.entries({
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  p: `${SCHEMAS}/presentationml/2006/main`,
  a: `${SCHEMAS}/drawingml/2006/main`,
  c: `${SCHEMAS}/drawingml/2006/chart`,
  dgm: `${SCHEMAS}/drawingml/2006/diagram`,
  pic: `${SCHEMAS}/drawingml/2006/picture`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  xdr: `${SCHEMAS}/drawingml/2006/spreadsheetDrawing`,
  r: `${SCHEMAS}/officeDocument/2006/relationships`,
  m: `${SCHEMAS}/officeDocument/2006/math`,
  mc: `${SCHEMAS}/markup-compatibility/2006`,
  a14: `${MICROSOFT}/drawing/2010/main`,
  cx: `${MICROSOFT}/drawing/2014/chartex`,
  p188: `${MICROSOFT}/powerpoint/2018/8/main`,
  w14: `${MICROSOFT}/word/2010/wordml`,
  w15: `${MICROSOFT}/word/2012/wordml`,
  wps: `${MICROSOFT}/word/2010/wordprocessingShape`,
  v: 'urn:schemas-microsoft-com:vml',
  o: 'urn:schemas-microsoft-com:office:office',
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(' ');

/** A part of an Office file. Without content it is only referred to, as an address is. */
export interface SamplePart {
  /** The type of the relationship that leads to it. */
  type: string;
  path: string;
  content?: string | Uint8Array;
  related?: Record<string, SamplePart>;
}

export const address = (url: string): SamplePart => ({ type: 'hyperlink', path: url });

function contentTypeOf({ type, path }: SamplePart) {
  const office = 'application/vnd.openxmlformats-officedocument';
  const family = path.startsWith('word/') ? 'wordprocessingml' : 'presentationml';
  if (type === 'officeDocument') return `${office}.${family}.${path.replace(/.*\/|\.xml/g, '')}.main+xml`;
  if (type === 'image') return `image/${path.split('.').at(-1)}`;
  return `${office}.${/^(chart|diagram)/.test(type) ? 'drawingml' : family}.${type}+xml`;
}

/** Writes a package from its top parts. `rewrite` can change each XML file on its way in. */
export function officeFile(
  top: Record<string, SamplePart>,
  rewrite = (xml: string): string | Uint8Array => xml,
) {
  const files: Record<string, string | Uint8Array> = {};
  let types = '';
  function relate(from: string, related: Record<string, SamplePart>) {
    const relationships = Object.entries(related).map(([id, part]) => {
      const { type, path, content } = part;
      if (content !== undefined && !(path in files)) {
        files[path] = typeof content === 'string' ? content.replace(/^<[\w:]+/, `$& ${NAMESPACES}`) : content;
        types += `<Override PartName="/${path}" ContentType="${contentTypeOf(part)}"/>`;
        relate(path, part.related ?? {});
      }
      const target = '../'.repeat(from.split('/').length - 1) + path;
      const attributes =
        content === undefined ? `Target="${path}" TargetMode="External"` : `Target="${target}"`;
      return `<Relationship Id="${id}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" ${attributes}/>`;
    });
    files[from.replace(/[^/]*$/, '_rels/$&.rels')] =
      `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${relationships.join('')}</Relationships>`;
  }
  relate('', top);
  files['[Content_Types].xml'] =
    `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types}</Types>`;
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    new Uint8Array(Buffer.from(typeof content === 'string' ? rewrite(content) : content)),
  ]);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
