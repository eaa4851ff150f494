export { formatNamed } from './contracts/names.js';
export { checkersAt, checksAt, packageManagerAt, toolsRunBy } from './goals/commands.js';
export { configLines } from './goals/strict.js';
export { finishTask, withNote } from './metrics/tasks/amend.js';
export { type Plan, parsePlan } from './metrics/tasks/plan.js';
export { GOAL_NAMES } from './migrations/names.js';
export { workspaceAround } from './shell/packages.js';
export { findGoals, type GoalOffer } from './thread/goals.js';
export { withBuiltInGuards } from './thread/plugins.js';
