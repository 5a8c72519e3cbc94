import { mount, unmount } from 'svelte';
import { askOnce } from './show-dialog';

export interface Question {
  title: string;
  message?: string;
  /** The label of the button that agrees. */
  action: string;
  danger?: boolean;
}

export interface TextQuestion extends Question {
  label: string;
  value?: string;
  placeholder?: string;
  allowEmpty?: boolean;
  /** Returns what is wrong with the text, if anything. */
  validate?: (text: string) => string | undefined;
}

async function ask(question: Question | TextQuestion): Promise<string | undefined> {
  const { default: AskDialog } = await import('./AskDialog.svelte');
  return new Promise((resolve) => {
    const onanswer = (answer?: string): void => void unmount(dialog).then(() => resolve(answer));
    const dialog = mount(AskDialog, { target: document.body, props: { question, onanswer } });
  });
}

export async function confirm(question: Question): Promise<boolean> {
  return (await askOnce([question.title, question.message], () => ask(question))) !== undefined;
}

/** Resolves to the trimmed text, or to undefined when cancelled. */
export function promptText(question: TextQuestion): Promise<string | undefined> {
  return askOnce([question.title, question.message], () => ask(question));
}
