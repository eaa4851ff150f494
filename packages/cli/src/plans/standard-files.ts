import { join } from 'node:path';
import { LIMITS, readText } from '@ralph/core/base';

/** The names that ralphctl and similar loops give to the spec, the task list and the prompt. */
export const PLAN_FILES = { spec: 'SPEC.md', tasks: 'IMPLEMENTATION_PLAN.md', prompt: 'PROMPT.md' } as const;

/** False for a file that is missing, or is a blank template of headings and comments. */
export function hasProse(folder: string, file: string): boolean {
  const text = readText(join(folder, file), LIMITS.outputBytes) ?? '';
  const uncommented = text.split('<!--').map((part, at) => (at === 0 ? part : part.slice(part.indexOf('-->') + 3)));
  return uncommented
    .join('')
    .split('\n')
    .some((line) => line.trim() && !line.trimStart().startsWith('#'));
}

/** The spec and the prompt that go with a checklist of that name, as settings. */
export function companionsOf(folder: string, tasks: string): { plan?: string; prompt?: string } {
  if (tasks !== PLAN_FILES.tasks) return {};
  return {
    ...(hasProse(folder, PLAN_FILES.spec) && { plan: PLAN_FILES.spec }),
    ...(hasProse(folder, PLAN_FILES.prompt) && { prompt: PLAN_FILES.prompt }),
  };
}
