const TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** The checksum of gzip and zip, which fflate neither checks nor exports. */
export function crc32(parts: Uint8Array[]): number {
  let crc = -1;
  for (const part of parts) {
    for (let at = 0; at < part.length; at++)
      crc = (TABLE[(crc ^ (part[at] as number)) & 0xff] as number) ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}
