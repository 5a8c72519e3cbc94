/**
 * An AI Action is a ready-made request about the open file or selection, such as Fix Bugs or Translate. The model's
 * answer is checked, and then written to the file.
 */
import { findLanguage, LANGUAGES, type Language, type TextCategory } from '$lib/domain/file-kinds';

/** Something to ask of the agent. `choice` is the user's answer to the action's `question` or `languages`. */
export interface AgentAction {
  label: string;
  question?: { label: string; placeholder: string; action: string };
  languages?: readonly Language[];
  /** The message that the chat shows. `subject` names the file or the lines. The first words decide the `Intent`. */
  request(subject: string, choice: string): string;
  /** What else the model is told. */
  guidance: string;
  /** The extension of a new file for the result. Without it, the result is a revision of the same file. */
  newFile?(choice: string): string;
  /** It ignores the selection. */
  wholeFile?: boolean;
  /** It asks for no new version of the text. */
  keepsText?: boolean;
}

/** An action that is done by ordinary code, without a model. */
export interface ExactAction {
  label: string;
  exact: 'convert' | 'validate';
}

export type CanvasAction = AgentAction | ExactAction;

const CRITIQUE: AgentAction = {
  label: 'Critique',
  keepsText: true,
  request: (subject) => `Critique ${subject}, with comments and no edits.`,
  guidance:
    'Call add_comment for each point worth making, the most important first, and then sum up in a sentence. ' +
    'If you have no such tool, list the points in your reply.',
};

export const ACTIONS: Record<TextCategory, CanvasAction[]> = {
  code: [
    {
      label: 'Add Comments',
      request: (subject) => `Add comments to ${subject}.`,
      guidance: 'Explain purpose and whatever is not obvious. Leave the code itself unchanged.',
    },
    {
      label: 'Fix Bugs',
      request: (subject) => `Fix the bugs in ${subject}.`,
      guidance:
        'Make the smallest changes that mend them, and say briefly what each was. If there are none, say so.',
    },
    {
      label: 'Refactor',
      request: (subject) => `Refactor ${subject}.`,
      guidance: 'Make it clearer and simpler. Its behaviour and public names stay the same.',
    },
    {
      label: 'Port to Language…',
      languages: LANGUAGES.filter(({ category, markup }) => category === 'code' && !markup),
      request: (subject, language) => `Port ${subject} to ${language}.`,
      guidance: 'Keep its behaviour, and write it as that language is usually written.',
      newFile: (language) => findLanguage(language)?.extensions[0] ?? 'txt',
    },
    CRITIQUE,
  ],
  prose: [
    {
      label: 'Fix Grammar',
      request: (subject) => `Fix the grammar of ${subject}.`,
      guidance: 'Correct grammar, spelling and punctuation. Keep its language, voice and formatting.',
    },
    {
      label: 'Translate…',
      question: { label: 'Language', placeholder: 'Spanish', action: 'Translate' },
      request: (subject, language) => `Translate ${subject} into ${language}.`,
      guidance: 'Keep its formatting. Leave code, addresses and names as they are.',
    },
    {
      label: 'Paraphrase',
      request: (subject) => `Paraphrase ${subject}.`,
      guidance: 'Say the same in other words, at about the same length. Keep its language and formatting.',
    },
    {
      label: 'Change Tone…',
      question: { label: 'Tone', placeholder: 'Friendly, formal, direct…', action: 'Change tone' },
      request: (subject, tone) => `Change the tone of ${subject} to: ${tone}`,
      guidance: 'Keep its facts, language and formatting.',
    },
    CRITIQUE,
  ],
  data: [
    { label: 'Convert…', exact: 'convert' },
    {
      label: 'Generate Schema',
      request: (subject) => `Generate a JSON Schema for ${subject}.`,
      guidance:
        'Use draft 2020-12, and make sure that the data is valid against it. A CSV table is an array of objects.',
      newFile: () => 'schema.json',
    },
    { label: 'Validate Against Schema', exact: 'validate' },
  ],
};

export const ASK_ABOUT_SELECTION: AgentAction = {
  label: 'Ask about selection',
  question: { label: 'Question or instruction', placeholder: 'Make this shorter', action: 'Ask' },
  request: (subject, instruction) => `About ${subject}: ${instruction}`,
  guidance: 'If this is a question, answer it in words. If it asks for a change:',
};

/** `problems` is the validator's list, and `schema` the schema's path. */
export function fixProblems(schema: string, problems: { line: number; message: string }[]): AgentAction {
  const list = problems.map(({ line, message }) => `Line ${line}: ${message}`).join('\n');
  return {
    label: 'Fix with the agent',
    wholeFile: true,
    request: (subject) => `Fix ${subject} so that it is valid against ${schema}.`,
    guidance: `Fix these problems, which a validator found, and change nothing else:\n${list}\n`,
  };
}
