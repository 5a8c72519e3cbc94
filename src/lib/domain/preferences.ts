import type { ModelRef } from './models';
import type { SpendingLimit } from './spending';

/** Settings that follow the user. A missing one has its default. */
export interface Preferences {
  defaultModel?: ModelRef;
  defaultProfile?: string;
  /** Personal instructions, which every agent gets. */
  instructions?: string;
  /** Writes titles, summaries and verdicts in place of each conversation's own model. */
  helperModel?: ModelRef;
  imageModel?: ModelRef;
  /** Model calls in one turn before the agent stops to ask. */
  stepLimit: number;
  /** Turns that agents may pass to each other before the team stops to ask. */
  handOverLimit: number;
  autoCompact: boolean;
  conversationLimit?: SpendingLimit;
  dailyLimit?: SpendingLimit;
  scriptIdleSeconds: number;
  scriptTotalSeconds: number;
  scriptNetwork: boolean;
  /** A folder that holds the Python wheels. Empty for their publishers. */
  packageAddress: string;
  /** Chips in the sidebar, for a conversation's tags and for its model. */
  showTags: boolean;
  showModels: boolean;
}

/** The preferences that name a model. */
export const MODEL_CHOICES = ['defaultModel', 'helperModel', 'imageModel'] as const;

export const DEFAULT_PREFERENCES: Preferences = {
  stepLimit: 40,
  handOverLimit: 6,
  autoCompact: true,
  scriptIdleSeconds: 60,
  scriptTotalSeconds: 300,
  scriptNetwork: true,
  packageAddress: '',
  showTags: false,
  showModels: false,
};
