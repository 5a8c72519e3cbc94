/** A file's content at one time. */
export interface Version {
  id: string;
  path: string;
  hash: string;
}

/** How a path differs from the base. A rename is a deletion and a new file. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
}
