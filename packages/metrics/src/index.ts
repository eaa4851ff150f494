export { codefix } from './codefix/index.js';
export type { Format } from './contracts/names.js';
export { type CommandMetricOptions, command } from './metrics/command/command.js';
export { type TasksOptions, tasks } from './metrics/tasks/tasks.js';
export { type TscOptions, tsc } from './metrics/tsc/tsc.js';
