/** A hidden frame can open no dialog, so `confirm` and `prompt` are answered as by a willing user. */
import { tidy } from '../elements';

const ANY_ANSWER = 'Test';
/** As in a preview. Further questions, and any before the first action, are left to the runtime, which cancels them. */
const MAX_QUESTIONS = 10;

let answered: string[] | undefined;

/** Call it before each action. The list gains a sentence for each question that the page then asks. */
export function expectQuestions(): string[] {
  return (answered = []);
}

export function installQuestions(): void {
  const { confirm, prompt } = window;
  window.confirm = (message = '') => answer('confirm', message, 'OK') || confirm(message);
  window.prompt = (message = '', value = '') => {
    const text = String(value ?? '') || ANY_ANSWER;
    return answer('prompt', message, `"${tidy(text, 60)}"`) ? text : prompt(message, value);
  };
}

function answer(name: string, message: unknown, given: string): boolean {
  if (!answered || answered.length >= MAX_QUESTIONS) return false;
  answered.push(`Answered ${name}("${tidy(String(message), 80)}") with ${given}.`);
  return true;
}
