export { formatNamed } from './contracts/names.js';
export { addNote, tickTask } from './metrics/tasks/edit.js';
export { type Plan, parsePlan, type Task } from './metrics/tasks/plan.js';
