export { type TasksOptions, tasks } from './tasks/tasks.js';
export { codefix } from './typescript/codefix/index.js';
