import type { ModelImage } from '../model';

/** Providers shrink anything larger, after charging for the upload. */
export const MAX_SIDE = 1568;
const MAX_PNG_BYTES = 1_500_000;

/**
 * Draws a bitmap on white, at a size that every provider takes, and closes the bitmap. The result is a JPEG, unless
 * `sharp` is set and a PNG is small enough. A picture smaller than `minSide` is padded.
 */
export async function redraw(bitmap: ImageBitmap, sharp: boolean, minSide = 1): Promise<ModelImage> {
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = new OffscreenCanvas(Math.max(width, minSide), Math.max(height, minSide));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot draw pictures.');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();

  const png = sharp ? await canvas.convertToBlob() : undefined;
  const blob =
    png && png.size <= MAX_PNG_BYTES
      ? png
      : await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
  return { bytes: new Uint8Array(await blob.arrayBuffer()), mediaType: blob.type };
}
