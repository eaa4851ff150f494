import type TS from 'typescript';
import { type Finder, lostKeys, marksIn, newMarks, quote } from '../../attempt/marks.js';
import { nameOf, type Source, textOf } from '../../typescript/syntax/index.js';
import { type Attempt, type Fault, faultAt, type Rule } from '../rule.js';

/** The language's own types. Those of a host, such as `Window` or `ProcessEnv`, are meant to be extended. */
const BUILT_IN =
  /^(?:Object|Function|String|Number|Boolean|Symbol|Date|RegExp|Error|JSON|Math|Promise|(?:Readonly|Weak)?(?:Array|Map|Set))(?:Constructor)?$/;

export const falseDeclaration: Rule = {
  name: 'types/false-declaration',
  effect: 'escape',
  under: ['types'],
  instead: 'Keep the import, and give its module types.',
  check: (attempt) => [augmentations, declaredForImported, inventedFunctions].flatMap((find) => find(attempt)),
};

/** Members added, from afar, to a type that the language or this project declares. */
function augmentations({ typed }: Attempt): Fault[] {
  const isMerged: Finder = (node, source) =>
    source.ts.isTypeElement(node) &&
    source.ts.isInterfaceDeclaration(node.parent) &&
    isForeign(node.parent, source) &&
    textOf(source, node);
  return newMarks(typed, isMerged).map(({ source, node }) => {
    const reason = `${quote(node)} is merged into \`${nameOf(source.ts, node.parent)}\`, and nothing makes it true at run time.`;
    return faultAt({ source, node }, reason, 'Correct the code that uses it, or change the type where it is declared.');
  });
}

function isForeign(node: TS.InterfaceDeclaration, { ts, file }: Source): boolean {
  const owner = ts.isModuleBlock(node.parent) ? node.parent.parent : undefined;
  if (owner && ts.isStringLiteral(owner.name)) return owner.name.text.startsWith('.');
  const isGlobal = owner ? (owner.flags & ts.NodeFlags.GlobalAugmentation) !== 0 : !ts.isExternalModule(file);
  return isGlobal && BUILT_IN.test(node.name.text);
}

/** A name that was imported, and is now only declared to exist. */
function declaredForImported({ typed: units }: Attempt): Fault[] {
  const isImport: Finder = (node, { ts, path }) =>
    (ts.isImportSpecifier(node) || ts.isImportClause(node) || ts.isNamespaceImport(node)) &&
    `${path} ${node.name?.text}`;
  const dropped = lostKeys(units, isImport);
  const isAmbient: Finder = (node, { ts, path }) =>
    (ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) &&
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Ambient) !== 0 &&
    `${path} ${nameOf(ts, node)}`;
  return newMarks(units, isAmbient)
    .filter(({ key }) => dropped.has(key))
    .map((mark) => faultAt(mark, `${quote(mark.node)} replaces an import, so at run time there is no such thing.`));
}

/** A function that the attempt both declares to exist and is the first to call. */
function inventedFunctions({ typed: units, removed }: Attempt): Fault[] {
  const isDeclared: Finder = (node, { ts, file }) =>
    !file.isDeclarationFile &&
    ts.isSourceFile(ts.isVariableDeclaration(node) ? node.parent.parent.parent : node.parent) &&
    (ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)) &&
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Ambient) !== 0 &&
    nameOf(ts, node);
  const isCall: Finder = (node, { ts }) => ts.isCallExpression(node) && node.expression.getText();
  const isKnown = (name: string): boolean =>
    removed.some(({ message }) => message.includes(name)) ||
    units.before.some(({ source }) => source.file.text.includes(name));
  return newMarks(units, isDeclared)
    .filter(({ key }) => !isKnown(key) && marksIn(units.after, isCall).some((call) => call.key === key))
    .map((mark) =>
      faultAt(mark, `\`${mark.key}\` is only declared, so at run time there is no such thing.`, 'Write its body.'),
    );
}
