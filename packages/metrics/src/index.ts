export { type CommandMetricOptions, command } from './command/command.js';
export type { Format } from './formats/names.js';
export { type TasksOptions, tasks } from './tasks/tasks.js';
export { codefix } from './typescript/codefix/index.js';
export { type TscOptions, tsc } from './typescript/tsc.js';
