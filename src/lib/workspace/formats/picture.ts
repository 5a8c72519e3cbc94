import { isHeic, type Bytes } from '$lib/base/bytes';
import { redraw } from '$lib/models/request/redraw';

/** Redraws a picture as models take it: upright, bounded in size, PNG or JPEG, and without metadata such as its place. */
export async function preparePicture(
  path: string,
  bytes: Bytes,
): Promise<{ bytes: Bytes; mediaType: string }> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { imageOrientation: 'from-image' }).catch(
    (cause: unknown) => {
      const reason = isHeic(bytes)
        ? 'is a HEIC photo, which this browser cannot read. Save it as JPEG or PNG and attach that.'
        : 'is damaged, or not a picture that this browser can read.';
      throw new Error(`${path} ${reason}`, { cause });
    },
  );
  return redraw(bitmap, /\.png$/i.test(path));
}
