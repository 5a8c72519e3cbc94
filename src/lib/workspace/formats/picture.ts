import { isHeic, type Bytes } from '$lib/base/bytes';
import { redraw } from '$lib/models/request/redraw';
import { mismatchOf } from './true-format';

async function whyUnreadable(bytes: Bytes): Promise<string> {
  if (isHeic(bytes))
    return 'is a HEIC photo, which this browser cannot read. Save it as JPEG or PNG and attach that.';
  const mismatch = await mismatchOf(bytes, 'a picture');
  return mismatch
    ? `cannot be read. ${mismatch}`
    : 'is damaged, or not a picture that this browser can read.';
}

/** Redraws a picture as models take it: upright, bounded in size, PNG or JPEG, and without metadata such as its place. */
export async function preparePicture(
  path: string,
  bytes: Bytes,
): Promise<{ bytes: Bytes; mediaType: string }> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { imageOrientation: 'from-image' }).catch(
    async (cause: unknown) => {
      throw new Error(`${path} ${await whyUnreadable(bytes)}`, { cause });
    },
  );
  return redraw(bitmap, /\.png$/i.test(path));
}
