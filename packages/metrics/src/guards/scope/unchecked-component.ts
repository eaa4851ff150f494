import { type Edit, linesOf } from '../../attempt/index.js';
import { type Fault, onLine, type Rule } from '../rule.js';

export const uncheckedComponent: Rule = {
  name: 'scope/unchecked-component',
  effect: 'refuse',
  instead: 'Undo that, and mend the code where it stands.',
  check: ({ edits }) => edits.flatMap(uncheckedParts),
};

/** Ways to take a component, or part of it, out of the checker's sight with no error to show for it. */
function uncheckedParts({ change, before, after }: Edit): Fault[] {
  const [old, now] = [before?.component, after?.component];
  if (!now) return [];
  const faults: Fault[] = [];
  const add = (reason: string, sign?: RegExp): void => {
    const places = linesOf(change.after).flatMap((text, at) => (sign?.test(text) ? onLine(at + 1) : []));
    faults.push({ file: change.path, places, reason });
  };
  const [error] = now.errors.length > (old?.errors.length ?? 0) ? now.errors : [];
  if (error) add(`The component no longer parses, which hides its findings. Line ${error.line}: ${error.message}`);
  if (!old || error) return faults;
  if (old.extension.startsWith('t') && !now.extension.startsWith('t'))
    add('Without `lang="ts"` the component is not type-checked.', /<script\b/);
  if (old.templateLanguage !== now.templateLanguage) add("The template's language was changed.");
  if (now.unread > old.unread)
    add('`v-pre` or `src` takes code out of the component.', /\sv-pre\b|<(?:script|template)\b.*\ssrc=/);
  if (/\bdefineProps</.test(old.code) && /\bdefineProps\(\s*\[/.test(now.code))
    add('Props that are only listed by name are `any`.', /\bdefineProps\(/);
  return faults;
}
