/** Conversations that share instructions and files. The files are the workspace with the project's id. */
export interface Project {
  id: string;
  name: string;
  instructions?: string;
  /** The agent profile that its new conversations start with. */
  profile?: string;
}
