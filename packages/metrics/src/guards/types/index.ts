import type { Guard } from '@ralph/core';
import { assertionsIn, changedUnits, editsOf } from '../../attempt/index.js';
import { isTypeScript } from '../../languages/index.js';
import { applyRules } from '../apply.js';
import { writtenAny } from './any.js';
import { disguisedAny } from './disguised-any.js';
import { falseDeclaration } from './false-declaration.js';
import { fittedType } from './fitted-type.js';
import { forcedCast } from './forced-cast.js';
import { launderedAny } from './laundered-any.js';
import { genericOverloads, overload } from './overload.js';
import { predicate } from './predicate.js';
import { untypedPython } from './untyped-python.js';

export const TYPES_RULES = [
  forcedCast,
  writtenAny,
  disguisedAny,
  launderedAny,
  predicate,
  falseDeclaration,
  overload,
  fittedType,
  untypedPython,
];

/** Finds new ways around the type checker, and counts the new assertions. */
export const types: Guard = {
  name: 'types',
  async inspect(context) {
    const { warnings = [], ...report } = await applyRules(TYPES_RULES, context);
    const edits = await editsOf(context);
    const typed = changedUnits(edits, ({ file }) => isTypeScript(file.fileName));
    const unread = edits.flatMap(({ after }) => {
      const [error] = after?.component?.errors ?? [];
      if (after && error) return `${after.path} does not parse, so not all of it was searched: ${error.message}`;
      const language = after?.component?.templateLanguage;
      return language ? `The template of ${after.path} is written in ${language}, and was not searched for casts.` : [];
    });
    return {
      ...report,
      assertions: [...assertionsIn(typed), ...genericOverloads(typed)],
      warnings: [...warnings, ...unread],
    };
  },
};
