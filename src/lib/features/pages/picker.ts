import { Signal } from '$lib/base/signal';
import type { Message, PickerCommand, SourceLocation } from '$lib/sandbox/preview/messages';
import { locationIn } from '$lib/sandbox/preview/reports';

const MAX_DESCRIPTION_LENGTH = 1000;

export interface PickedElement {
  /** Its tag, attributes and text, as the page describes them. */
  text: string;
  location?: SourceLocation;
}

/** The app's side of Select element. It takes one choice from the page, and only after the user has started selecting. */
export class Picker {
  /** Undefined unless the user is selecting. `pointed` describes the element that the keyboard has reached. */
  readonly state = new Signal<{ pointed?: string } | undefined>(undefined);

  constructor(
    private readonly post: (message: Message) => void,
    private readonly onpick: (element: PickedElement) => void,
  ) {}

  start(): void {
    this.state.set({});
    this.command('start');
  }

  stop(): void {
    this.state.set(undefined);
    this.command('stop');
  }

  command(picker: PickerCommand): void {
    this.post({ picker });
  }

  /** Takes any message from the page. */
  hear({ picker }: Message): void {
    if (!picker || !this.state.value) return;
    const { type, text: sent, location } = Object(picker) as Message;
    const text = typeof sent === 'string' ? sent.slice(0, MAX_DESCRIPTION_LENGTH) : '';
    // The page has started again, and knows nothing of the earlier command.
    if (type === 'ready') this.start();
    if (type === 'pointed') this.state.set({ pointed: text });
    if (type === 'cancelled' || type === 'chosen') this.stop();
    if (type === 'chosen') this.onpick({ text, location: locationIn(location) });
  }
}
