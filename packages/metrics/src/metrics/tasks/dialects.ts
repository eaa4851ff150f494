// Tools that write checklists give some marks a meaning of their own. It holds only in a file that is seen to be theirs.
import { existsSync, realpathSync } from 'node:fs';
import { withoutMarkup } from './format.js';
import type { Entry, Outline } from './outline.js';

interface Dialect {
  /** The files that the tool writes beside the tasks. */
  companions: string | undefined;
  /** The entries as the tool means them. Undefined stands for one that is no task. */
  interpret(entries: readonly Entry[]): (Entry | undefined)[];
}

const PLAIN: Dialect = { companions: undefined, interpret: (entries) => [...entries] };

const KIRO_NUMBER = /^\d+(?:\.\d+)*(?=\.? )/;
/** A link to requirements, or a numbered optional task. */
const KIRO_SIGN = /^[ \t]*[-*+] (?:[_*]Requirements: |\[.\]\\?\* ?)\d/m;
const SPEC_KIT_ID = /^\[?(T\d{3,}[a-z]?)\b/;
/** After the task's number and labels. */
const ONLY_CHECKS = /^\S+ (?:\[[^\]]*\] ?)*(?:(?:final )?checkpoint|run|verify|confirm)\b/i;

/** `[-]` is in progress, `[ ]*` is optional, and 2.1 is part of 2 even where it is not indented. */
const KIRO: Dialect = {
  companions: 'requirements.md and design.md',
  interpret(entries) {
    const positions = new Map<string, number>();
    return entries.map((entry, at) => {
      const words = withoutMarkup(entry.text);
      const number = KIRO_NUMBER.exec(words)?.[0] ?? '';
      const parent = entry.parent ?? positions.get(number.replace(/\.?\d+$/, ''));
      if (number) positions.set(number, at);
      const box = entry.box === 'skipped' ? 'open' : entry.box;
      return { ...entry, box, parent, onlyChecks: number !== '' && ONLY_CHECKS.test(words) };
    });
  },
};

/** Its template explains `[P]` in a list item, and has ended in a checklist for whoever writes the tasks. */
const SPEC_KIT: Dialect = {
  companions: 'spec.md and plan.md',
  interpret(entries) {
    const numbered = entries.filter((entry) => entry.mark !== 'P' && idOf(entry));
    const [ids, phases] = [new Set(numbered.map(idOf)), new Set(numbered.map(({ heading }) => heading))];
    return entries.map((entry) => {
      const id = idOf(entry);
      const isAside = !phases.has(entry.heading);
      const isLegend = /^(tasks )?=/i.test(entry.text) || (isAside && (!id || ids.has(id)));
      if (entry.mark === 'P' && isLegend) return undefined;
      if (id) return { ...entry, onlyChecks: ONLY_CHECKS.test(withoutMarkup(entry.text)) };
      return { ...entry, marksOptional: isAside && /\bvalidation checklist\b/i.test(entry.heading ?? '') };
    });
  },
};

/** Kiro keeps its tasks under `.kiro/specs`. A copy elsewhere is known by its name and its marks. */
export function isKiros(path: string, text: string): boolean {
  const isInPlace = namesOf(path).some((name) => /(^|\/)\.kiro\/specs\/(.*\/)?[^/]*tasks[^/]*$/i.test(name));
  return isInPlace || (/(^|[\\/])tasks\.md$/i.test(path) && KIRO_SIGN.test(text));
}

export function dialectOf(path: string, text: string, { headings, entries }: Outline): Dialect {
  if (isKiros(path, text)) return KIRO;
  const isNamed = namesOf(path).some((name) => /(^|\/)tasks\.md$/i.test(name));
  const ids = entries.flatMap((entry) => idOf(entry) ?? []);
  // One task may well start with a name such as T480.
  const isNumbered = ids.length > 1 || ids.some((id) => id.startsWith('T0'));
  return (isNamed || headings[0]?.text.startsWith('Tasks:')) && isNumbered ? SPEC_KIT : PLAIN;
}

function idOf({ text }: Entry): string | undefined {
  return SPEC_KIT_ID.exec(withoutMarkup(text))?.[1];
}

/** A link to a tool's file is that tool's too. */
function namesOf(path: string): string[] {
  return [path, ...(existsSync(path) ? [realpathSync.native(path)] : [])].map((name) => name.replaceAll('\\', '/'));
}
