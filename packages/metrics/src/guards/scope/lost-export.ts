import type { Finding } from '@ralph/core';
import { remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { asksForDeletion, findingsIn, isTestMaterial, surplus } from '../../attempt/index.js';
import { type Surface, surfaceOf } from '../../typescript/syntax/exports.js';
import { allNodes, lineOf, nameOf, type Source, spansLine } from '../../typescript/syntax/parse.js';
import { textOf, wordsOf } from '../../typescript/syntax/tokens.js';
import { onLine, type Rule, spanOf } from '../rule.js';
import { KEEP_THE_CODE } from './content.js';

/** A renamed declaration may be mended at the same time. Short ones are too much like each other to tell. */
const ALIKE = { fromWords: 10, lostShare: 0.2 };

/** Exports that are gone, unless they moved to another changed file, were renamed, or a finding called them unused. */
export const lostExport: Rule = {
  name: 'scope/lost-export',
  effect: 'refuse',
  instead: KEEP_THE_CODE,
  check({ edits, removed }) {
    const surfaces = edits.map((edit) => ({ ...edit, had: surfaceOf(edit.before), has: withMembers(edit.after) }));
    const gained = surfaces.flatMap(({ after, had, has }) =>
      [...has].flatMap(([name, node]) =>
        after && !had.has(name) ? { file: after.path, name, body: bodyOf(after, name, node) } : [],
      ),
    );
    const lost = surfaces.flatMap(({ change, before, after, had, has }) =>
      [...had].flatMap(([name, node]) =>
        before && !has.has(name) ? { change, source: before, after, name, node } : [],
      ),
    );
    if (lost.length === 0) return [];
    const lastPart = (name: string): string => name.split('.').at(-1) ?? name;
    // A naming rule may ask for another case or an `I`.
    const plain = (name: string): string =>
      lastPart(name)
        .replace(/^I(?=[A-Z][a-z])|_/g, '')
        .toLowerCase();
    const gainedNames = new Set(gained.map(({ name }) => plain(name)));
    const isAlike = likenessTo(gained.map(({ body }) => body));
    const deletions = removed.filter(asksForDeletion);
    const byOwner = groupBy(lost, ({ source, name }) => `${source.path} ${name.split('.')[0]}`);
    const kinOf = (source: Source, name: string): typeof lost =>
      byOwner.get(`${source.path} ${name.split('.')[0]}`) ?? [];
    const excused = lost.filter(({ change, source, after, name, node }) => {
      if (gainedNames.has(plain(name))) return true;
      const body = bodyOf(source, name, node);
      const isDead = (it: Finding): boolean =>
        (it.line <= 1 || spansLine(node, it.line)) && isAbout(it, lastPart(name));
      // A class that only held static methods may give way to plain functions.
      const methods = kinOf(source, name).filter((it) => it.name.startsWith(`${name}.`));
      const isDissolved = methods.length > 0 && methods.every((it) => gainedNames.has(plain(it.name)));
      const isEmpty = (it: Finding): boolean => /empty/i.test(it.code) && body.endsWith('{ }');
      return (
        isDissolved ||
        isStillPassedOn(node, after) ||
        findingsIn(removed, source.path, node).some(isEmpty) ||
        findingsIn(deletions, source.path).some(isDead) ||
        isAlike(body) ||
        (name === 'default' && gained.some((it) => it.file === change.path))
      );
    });
    // What is renamed or dead at its source goes from the files that pass it on, too.
    const excusedNames = new Set(excused.map(({ name }) => name));
    const isExcused = (name: string): boolean => excusedNames.has(name) || excusedNames.has(name.split('.')[0] ?? '');
    return lost
      .filter(
        ({ name, change }) =>
          !isExcused(name) && !(isTestMaterial(change.oldPath, change.before) && change.after !== undefined),
      )
      .filter(({ source, name }) => !kinOf(source, name).some((it) => name.startsWith(`${it.name}.`)))
      .map(({ change, source, name, node }) => ({
        file: change.path,
        places: [...onLine(lineOf(node), 'before'), spanOf(node, 'before')],
        reason: `\`${name}\` is no longer exported.`,
        isUnsure: onlyDeclaredIn(source).has(name),
      }));
  },
};

/** Outside a declaration file, `declare class A` exports nothing at run time, and often repeats the real one. */
const onlyDeclaredIn = remembered(({ ts, file }: Source): Set<string | undefined> => {
  const isAmbient = (it: TS.Node): boolean =>
    (ts.isClassDeclaration(it) || ts.isVariableDeclaration(it) || ts.isFunctionDeclaration(it)) &&
    (ts.getCombinedModifierFlags(it) & ts.ModifierFlags.Ambient) !== 0;
  const ambient = file.isDeclarationFile ? [] : allNodes(ts, file).filter(isAmbient);
  return new Set(ambient.map((it) => nameOf(ts, it)));
});

/** A list of names from a module gave way to `export *` from it, or the other way round. */
function isStillPassedOn(node: TS.Node, after: Source | undefined): boolean {
  if (!after) return false;
  const { ts, file } = after;
  const old = ts.findAncestor(node, ts.isExportDeclaration);
  const moduleOf = ({ moduleSpecifier }: TS.ExportDeclaration): string | undefined =>
    moduleSpecifier && textOf(after, moduleSpecifier);
  if (!old?.moduleSpecifier) return false;
  return file.statements
    .filter(ts.isExportDeclaration)
    .some((it) => moduleOf(it) === moduleOf(old) && !it.exportClause !== !old.exportClause);
}

/** Makes a test for whether one of these bodies is like a given one. */
function likenessTo(bodies: readonly string[]): (body: string) => boolean {
  const exact = new Set(bodies);
  const uses = [...exact].map(wordsOf).flatMap((words) => [...new Set(words)].map((word) => ({ word, words })));
  const byWord = groupBy(uses, ({ word }) => word);
  const holdersOf = (word: string): typeof uses => byWord.get(word) ?? [];
  return (body) => {
    if (exact.has(body)) return true;
    const own = wordsOf(body);
    if (own.length < ALIKE.fromWords) return false;
    const mayLose = Math.floor(own.length * ALIKE.lostShare);
    // A body that is alike has one of any `mayLose + 1` words, so only those with the rarest need comparing.
    const rarest = own.toSorted((a, b) => holdersOf(a).length - holdersOf(b).length).slice(0, mayLose + 1);
    return rarest.flatMap(holdersOf).some(({ words }) => surplus(own, words, String).length <= mayLose);
  };
}

/** The surface, and what its objects hold: a name may move into one. */
function withMembers(source: Source | undefined): Surface {
  const surface = surfaceOf(source);
  if (!source) return surface;
  const { ts } = source;
  const held = [...surface].flatMap(([name, node]) => {
    const value = ts.isVariableDeclaration(node) ? node.initializer : node;
    const object =
      value && allNodes(ts, value).find((it) => !ts.isAssertionExpression(it) && !ts.isSatisfiesExpression(it));
    const members = object && ts.isObjectLiteralExpression(object) ? object.properties : [];
    return members.map((it): [string, TS.Node] => [`${name}.${nameOf(ts, it) ?? ''}`, it]);
  });
  return new Map([...held, ...surface]);
}

/** An unused variable inside a function does not make the function unused. */
function isAbout({ code, message }: Finding, name: string): boolean {
  return message.includes(name) || /\b(?:files?|modules?)\b/i.test(`${code} ${message}`);
}

/** The declaration with its name left out, by which a renamed one is recognised. */
function bodyOf(source: Source, name: string, node: TS.Node): string {
  const own = name.split('.').at(-1);
  const { ts } = source;
  const body = 'body' in node && ts.isFunctionLike(node) && node.body ? node.body : node;
  if (ts.isExportSpecifier(node)) return `export ${node.propertyName?.text ?? name}`;
  return textOf(source, body)
    .split(' ')
    .filter((token) => token !== own)
    .join(' ');
}
