export type { CodefixOptions } from './codefix/index.js';
export type { Format } from './contracts/names.js';
export type { CommandMetricOptions } from './metrics/command/command.js';
export type { TasksOptions } from './metrics/tasks/tasks.js';
export type { TscOptions } from './metrics/tsc/tsc.js';
export type { GoalName } from './migrations/names.js';
export { codefix, command, goal, tasks, tsc } from './thread/plugins.js';
