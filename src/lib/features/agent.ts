import type { AgentFeature } from '$lib/agent/feature';
import { core } from '$lib/agent/loop/core';
import { actions } from './actions/agent';
import { children } from './children/agent';
import { goals } from './goals/agent';
import { historySearch } from './history-search/agent';
import { images } from './images/agent';
import { mcp } from './mcp/agent';
import { runCode } from './run-code/agent';
import { skills } from './skills/agent';
import { tasks } from './tasks/agent';

/** Tools and notices reach the model in this order, so a change to it makes prompt caches miss. Add a feature at the end. */
export const AGENT_FEATURES: AgentFeature[] = [
  historySearch,
  skills,
  mcp,
  core,
  actions,
  runCode,
  images,
  tasks,
  goals,
  children,
];
