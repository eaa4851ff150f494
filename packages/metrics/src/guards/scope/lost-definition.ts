import type { Change } from '@ralph/core';
import { asksForDeletion, linesOf, surplus, textChanges } from '../../attempt/index.js';
import { isCode, isScript } from '../../languages/index.js';
import type { Place, Rule } from '../rule.js';
import { codeOf, KEEP_THE_CODE } from './content.js';

/** A public function or class, known by its first line and by the indentation of what follows. */
interface Definition {
  file: string;
  place: Place;
  name: string;
  doesNothing: boolean;
}

const BY_KEYWORD = /^(?: {2,4}|\t)?(?:pub |async )*(?:def|class|func|fn) ([A-Za-z]\w*)/;
const C_FUNCTION = /^(?!static|return|else)[A-Za-z][\w *]{0,80}[ *](\w+)\([^;]*$/;
const IDLE =
  /^(?:[{}]|pass|\.\.\.|\(void\) ?\w+;|return ?(?:-?[\d.]*|None|NULL|nil|true|false|""|''|\[\]|\{\});?|(?:raise|throw|panic|todo|unimplemented|abort)\b.*)$/i;

/** The counterpart of exports and emptied functions in the languages that are not parsed. */
export const lostDefinition: Rule = {
  name: 'scope/lost-definition',
  effect: 'refuse',
  instead: KEEP_THE_CODE,
  check(attempt) {
    const changes = textChanges(attempt).filter(({ oldPath }) => isCode(oldPath) && !isScript(oldPath));
    const [before = [], after = []] = (['before', 'after'] as const).map((side) =>
      changes.flatMap((it) => definitionsIn(it, side)),
    );
    const nameOf = ({ name }: Definition): string => name;
    const idle = (all: readonly Definition[]): Definition[] => all.filter(({ doesNothing }) => doesNothing);
    // With as many definitions as before, some were renamed.
    const deleted = after.length < before.length ? surplus(before, after, nameOf) : [];
    const emptied = surplus(idle(after), idle(before), nameOf).filter((it) =>
      before.some(({ name }) => name === it.name),
    );
    return [...deleted, ...emptied]
      .filter(({ name }) => !attempt.removed.some((it) => asksForDeletion(it) && it.message.includes(name)))
      .map((it) => ({
        file: it.file,
        places: [it.place],
        reason: `\`${it.name}\` was ${deleted.includes(it) ? 'deleted' : 'emptied'}.`,
      }));
  },
};

function definitionsIn(change: Change, side: 'before' | 'after'): Definition[] {
  const withoutDocstrings = codeOf(change, side).replace(/(?<=:\s{1,40})"""[^]*?(?:"""|$)/g, (text) =>
    text.replace(/.+/g, ''),
  );
  const lines = linesOf(withoutDocstrings);
  return lines.flatMap((text, at) => {
    const name = (BY_KEYWORD.exec(text) ?? C_FUNCTION.exec(text))?.[1];
    if (name === undefined) return [];
    const body: string[] = [];
    let last = at + 1;
    for (let next = at + 1; next < lines.length; next++) {
      const line = lines[next] ?? '';
      if (line.trim() !== '' && !/^\s*[{)]/.test(line) && line.search(/\S/) <= text.search(/\S/)) break;
      if (line.trim() === '') continue;
      body.push(line.trim());
      last = next + 1;
    }
    const doesNothing = body.length > 0 && body.every((line) => IDLE.test(line)) && !text.startsWith('class');
    return { file: change.path, place: { first: at + 1, last, side }, name, doesNothing };
  });
}
