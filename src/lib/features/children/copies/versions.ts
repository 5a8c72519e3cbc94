/** A file's content at one time. */
export interface FileVersion {
  id: string;
  path: string;
  hash: string;
}

/**
 * How a child's file differs from its base, the files that it is compared with. A rename is a deletion and a new file.
 */
export interface FileDifference {
  path: string;
  before?: FileVersion;
  after?: FileVersion;
}
