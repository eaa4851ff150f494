import type { Objection } from '@ralph/core';
import type { Edit } from '../source/edits.js';

/** Ways to take a Vue component, or part of it, out of the checker's sight with no error to show for it. */
export function blindedComponents(edits: readonly Edit[]): Objection[] {
  return edits.flatMap(({ change: { path: file }, before, after }) => {
    const [old, now] = [before?.component, after?.component];
    if (!now) return [];
    const objections: Objection[] = [];
    if (old?.extension.startsWith('t') && !now.extension.startsWith('t')) {
      objections.push({
        file,
        line: 1,
        reason: 'Without `lang="ts"` the component is not type-checked.',
        instead: 'Put it back.',
      });
    }
    if (old && old.templateLanguage !== now.templateLanguage) {
      objections.push({
        file,
        line: 1,
        reason: "The template's language was changed.",
        instead: 'Keep it, and mend the template.',
      });
    }
    const [error] = now.errors.length > (old?.errors.length ?? 0) ? now.errors : [];
    if (error) {
      const reason = `The component no longer parses, which hides its findings: ${error.message}`;
      objections.push({ file, line: error.line, reason, instead: 'Mend the syntax.' });
    }
    if (old && now.unread > old.unread) {
      objections.push({
        file,
        line: 1,
        reason: '`v-pre` or `src` takes code out of the component.',
        instead: 'Mend it in place.',
      });
    }
    if (/\bdefineProps</.test(old?.code ?? '') && /\bdefineProps\(\s*\[/.test(now.code)) {
      objections.push({
        file,
        line: 1,
        reason: 'Props that are only listed by name are `any`.',
        instead: 'Keep their types, and correct the ones that are wrong.',
      });
    }
    return objections;
  });
}
