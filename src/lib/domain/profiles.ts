import { configOf, type AgentConfig, type AgentSettings } from './config';

export interface Profile extends AgentSettings {
  id: string;
  name: string;
}

export const GENERAL_PROFILE: Profile = { id: 'general', name: 'General' };

/** These can be edited and reset, but not deleted. */
export const SHIPPED_PROFILES: Profile[] = [
  GENERAL_PROFILE,
  {
    id: 'analyst',
    name: 'Analyst',
    instructions:
      'Look at the data before you draw conclusions. Compute every figure by running code. ' +
      'Lead with the finding, then state your assumptions and any rows that you left out.',
  },
  {
    id: 'coder',
    name: 'Coder',
    instructions:
      'Read the code before you change it, and follow its style. Make the smallest change that does the job, ' +
      'run it, and say what you checked and what you did not.',
  },
  {
    id: 'writer',
    name: 'Writer',
    instructions:
      'Draft in the canvas, in plain and concrete words. Keep the author’s voice and change only what was asked. ' +
      'Never invent a fact, a quotation or a source.',
    tools: ['canvas', 'read', 'write', 'images', 'tasks'],
  },
  { id: 'chat', name: 'Chat only', tools: [] },
];

/** The configuration after a switch to this profile. Overrides are cleared, but the model stays unless the profile names one. */
export function configForProfile(profile: Profile, from: AgentConfig): AgentConfig {
  return configOf({
    profile: profile.id,
    members: from.members,
    memberModels: from.memberModels,
    model: profile.model ? undefined : from.model,
  });
}
