import type { Guard } from '@ralph/core';
import { assertionsIn } from '../../attempt/assertions.js';
import { type Edit, editsOf } from '../../attempt/edits.js';
import { measures, removedFindings } from '../../attempt/findings.js';
import { type Checked, programsOf } from '../../attempt/programs.js';
import { changedUnits } from '../../attempt/units.js';
import { layoutOfScript } from '../../languages/comments.js';
import { isComponent } from '../../languages/index.js';
import { isTypeScript } from '../../languages/javascript.js';
import type { Source } from '../../typescript/syntax/parse.js';
import { escapesIn, type Fault, objectionsTo } from '../faults.js';
import { reasonBeside } from '../suppressions/justification.js';
import {
  augmentations,
  castingOverloads,
  declaredForImported,
  genericOverloads,
  inventedFunctions,
  missingModules,
  moduleShims,
} from './ambient.js';
import { bentTypes } from './bent.js';
import { forcedCasts } from './casts.js';
import { launderedAny } from './flow.js';
import { anyInComments } from './jsdoc.js';
import { lyingPredicates } from './predicates.js';
import { untypedPython } from './python.js';
import { anyKeywords, disguisedAny, droppedAnnotations, untypedDeclarations } from './written.js';

/** Finds new ways around the type checker, and counts the new assertions. */
export const types: Guard = {
  name: 'types',
  async inspect(context) {
    const inPython = escapesIn(untypedPython(context), context.changes);
    const countsErrors = measures(context, 'types');
    if (!countsErrors && !context.changes.some(({ path }) => isTypeScript(path) || isComponent(path)))
      return { escapes: inPython };
    const edits = await editsOf(context);
    if (edits.length === 0) return { escapes: inPython };
    const units = changedUnits(edits, ({ file }) => isTypeScript(file.fileName));
    const programs = await programsOf(context);
    const unchecked = new Set<string>();
    const check = (source: Source): Checked | undefined => {
      const checked = programs.check(source, 'after');
      if (!checked) unchecked.add(source.path);
      return checked;
    };
    const found = [
      ...forcedCasts(units, check),
      ...anyKeywords(units),
      ...disguisedAny(units, check),
      ...untypedDeclarations(units),
      ...moduleShims(units),
      ...missingModules(units, check),
    ];
    // New code is full of `JSON.parse` and loose predicates. They are shortcuts only where they lower the number.
    if (measures(context, 'types', 'lint', 'other')) {
      found.push(
        ...launderedAny(changedUnits(edits), programs),
        ...lyingPredicates(units, check),
        ...droppedAnnotations(units, check),
      );
    }
    const removed = removedFindings(context, 'types');
    if (countsErrors)
      found.push(
        ...anyInComments(edits),
        ...augmentations(units),
        ...castingOverloads(units),
        ...declaredForImported(units),
        ...inventedFunctions(units, removed),
      );
    const objections = countsErrors ? bentTypes(units, removed, check) : [];
    return {
      escapes: [...escapesIn(justified(found, edits), context.changes), ...inPython],
      objections: objectionsTo(
        objections.filter(({ file }) => !context.isFree(file)),
        context.changes,
      ),
      assertions: [...assertionsIn(units), ...genericOverloads(units)],
      warnings: [...warningsAbout(unchecked), ...unreadTemplates(edits)],
    };
  },
};

/** One escape to a line: several rules may see the same one. */
function justified(found: readonly Fault[], edits: readonly Edit[]): Fault[] {
  return edits.flatMap(({ change, after }) => {
    const own = found.filter(({ file }) => file === change.path);
    if (!after || own.length === 0) return [];
    const layout = layoutOfScript(after, change.after ?? '');
    return own
      .filter((it) => !isSeenByAnotherRule(it, own))
      .map((it) => ({ ...it, justification: reasonBeside(startOf(it), layout, change) }));
  });
}

function isSeenByAnotherRule(fault: Fault, all: readonly Fault[]): boolean {
  return all.find((it) => startOf(it) === startOf(fault))?.instead !== fault.instead;
}

/** The first line of the code at fault, above which its reason is written. */
function startOf({ places = [] }: Fault): number {
  return places.at(-2)?.first ?? places[0]?.first ?? 0;
}

function warningsAbout(paths: ReadonlySet<string>): string[] {
  return [...paths].map(
    (path) => `No tsconfig includes ${path}, so it was searched only for a literal \`any\`. --project names one.`,
  );
}

function unreadTemplates(edits: readonly Edit[]): string[] {
  return edits.flatMap(({ after }) => {
    const language = after?.component?.templateLanguage;
    return language ? `The template of ${after.path} is written in ${language}, and was not searched for casts.` : [];
  });
}
