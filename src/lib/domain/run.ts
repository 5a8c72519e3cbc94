/** A file as a tool call is writing it. */
export interface StreamingFile {
  /** Missing when the call rewrites the active canvas. */
  path?: string;
  language?: string;
  content: string;
}

/** Why a tool call may need the user's consent, and what they are shown. */
export interface Risk {
  /** Names the call, where its line in the chat will not do. */
  label?: string;
  /** With none, the call waits only where the conversation always asks. */
  reasons: string[];
  /** The code or arguments to be approved. */
  detail: string;
  language?: string;
  /** The user may approve this tool for good. */
  trustable?: boolean;
}

export interface Approval extends Risk {
  id: string;
  /** Empty where Easel itself asks, and no agent would read a reason for denying. */
  tool: string;
  label: string;
}

/** The user's answer to a request for approval. */
export interface ApprovalAnswer {
  approved: boolean;
  /** Later calls of the tool are approved too. */
  always?: boolean;
  reason?: string;
}

/** A command from the user to the run of the conversation `id`, in whichever tab or device that run is. */
export type RunCommand =
  { type: 'stop'; id: string } | { type: 'verdict'; id: string; approval: string; verdict: ApprovalAnswer };

/** What a run is doing now. Every tab sees it, and none of it is stored. */
export interface RunState {
  /** "Thinking" or "Editing app.py". Missing while the run waits for the user. */
  activity?: string;
  streamingFile?: StreamingFile;
  /** The model refused for now, and is asked again at this time. */
  retry?: { at: number; reason: string };
  approval?: Approval;
}
