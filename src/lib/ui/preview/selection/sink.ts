import type { FileSelection } from '$lib/domain/file-places';

/** Where the host of a viewer sends what the user selects. */
export interface SelectionSink {
  /** Takes the user's new selection. Undefined means that they have cleared it. */
  select(selection: FileSelection | undefined): void;
  /** Brings the last selection up to date, unless that has been sent or removed. */
  refresh(selection: FileSelection | undefined): void;
  /** Whether the last selection still waits to be sent. It is reactive. */
  readonly isWaiting: boolean;
}
