export { formatNamed } from './formats/names.js';
export { addNote, tickTask } from './tasks/edit.js';
export { type Plan, parsePlan, type Task } from './tasks/plan.js';
