import { linesOf } from '../../attempt/changes.js';
import type { Edit } from '../../attempt/edits.js';
import { type Fault, onLine, type Place } from '../faults.js';

/** Ways to take a Vue component, or part of it, out of the checker's sight with no error to show for it. */
export function blindedComponents(edits: readonly Edit[]): Fault[] {
  return edits.flatMap(({ change, before, after }) => {
    const file = change.path;
    const linesWith = (pattern: RegExp): Place[] =>
      linesOf(change.after).flatMap((text, at) => (pattern.test(text) ? onLine(at + 1) : []));
    const [old, now] = [before?.component, after?.component];
    if (!now) return [];
    const objections: Fault[] = [];
    if (old?.extension.startsWith('t') && !now.extension.startsWith('t')) {
      objections.push({
        file,
        places: linesWith(/<script\b/),
        reason: 'Without `lang="ts"` the component is not type-checked.',
        instead: 'Put it back.',
      });
    }
    if (old && old.templateLanguage !== now.templateLanguage) {
      objections.push({
        file,
        reason: "The template's language was changed.",
        instead: 'Keep it, and mend the template.',
      });
    }
    const [error] = now.errors.length > (old?.errors.length ?? 0) ? now.errors : [];
    if (error) {
      const reason = `The component no longer parses, which hides its findings. Line ${error.line}: ${error.message}`;
      objections.push({ file, reason, instead: 'Mend the syntax.' });
    }
    if (old && now.unread > old.unread) {
      objections.push({
        file,
        places: linesWith(/\sv-pre\b|<(?:script|template)\b.*\ssrc=/),
        reason: '`v-pre` or `src` takes code out of the component.',
        instead: 'Mend it in place.',
      });
    }
    if (/\bdefineProps</.test(old?.code ?? '') && /\bdefineProps\(\s*\[/.test(now.code)) {
      objections.push({
        file,
        places: linesWith(/\bdefineProps\(/),
        reason: 'Props that are only listed by name are `any`.',
        instead: 'Keep their types, and correct the ones that are wrong.',
      });
    }
    return objections;
  });
}
