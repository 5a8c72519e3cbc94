import { fromBase64, type Bytes } from './bytes';

/** The content as a `data:` URL. Unlike a blob URL, it gives an SVG no access to the app if someone opens it as a page. */
export function dataUrl(content: BlobPart, mediaType: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error ?? new Error('The file could not be read.'));
    reader.readAsDataURL(new Blob([content], { type: mediaType }));
  });
}

/** The content of a `data:` URL. Throws if it is damaged. */
export function bytesOfDataUrl(url: string): Bytes {
  const comma = url.indexOf(',');
  const content = url.slice(comma + 1).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  return /;base64$/i.test(url.slice(0, comma)) ? fromBase64(content) : new TextEncoder().encode(content);
}
