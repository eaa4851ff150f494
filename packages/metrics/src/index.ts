export { type TasksOptions, tasks } from './tasks/tasks.js';
