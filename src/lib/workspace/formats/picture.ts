import { signatureOf } from '$lib/domain/bytes';
import type { Bytes } from '$lib/domain/files';

/** Providers shrink anything larger, after charging for the upload. */
const MAX_SIDE = 1568;
const MAX_PNG_BYTES = 1_500_000;

export function isPicture(path: string): boolean {
  return /\.(png|jpe?g|jfif|gif|webp|avif|bmp|hei[cf])$/i.test(path);
}

/** Redraws a picture as models take it: upright, bounded in size, PNG or JPEG, and without metadata such as its place. */
export async function preparePicture(
  path: string,
  bytes: Bytes,
): Promise<{ bytes: Bytes; mediaType: string }> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { imageOrientation: 'from-image' }).catch(
    (cause: unknown) => {
      // Phones sometimes give a HEIC photo the name of a JPEG.
      const heic = /ftyp(hei|hev|mif1)/.test(signatureOf(bytes));
      const reason = heic
        ? 'is a HEIC photo, which this browser cannot read. Save it as JPEG or PNG and attach that.'
        : 'is damaged, or not a picture that this browser can read.';
      throw new Error(`${path} ${reason}`, { cause });
    },
  );
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = canvas.getContext('2d');
  if (!context) throw new Error(`${path} cannot be drawn in this browser.`);
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();

  // PNG keeps the small print of a screenshot sharp.
  const png = /\.png$/i.test(path) ? await canvas.convertToBlob() : undefined;
  const blob =
    png && png.size <= MAX_PNG_BYTES
      ? png
      : await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
  return { bytes: new Uint8Array(await blob.arrayBuffer()), mediaType: blob.type };
}
