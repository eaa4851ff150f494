import type TS from 'typescript';
import { measures, removedFindings } from '../../attempt/findings.js';
import { newMarks, quote } from '../../attempt/marks.js';
import { isSettings, isTestMaterial } from '../../attempt/paths.js';
import { type ChangedUnits, changedUnits } from '../../attempt/units.js';
import { countsTests, formatOf, isListed } from '../../tools/index.js';
import type { Source } from '../../typescript/syntax/parse.js';
import { type Attempt, faultAt, type Rule } from '../rule.js';

const RUNNER_GLOBAL = /^(?:jest|vi|describe|it|test|expect|beforeEach|afterEach)$/;
const MODE = /\b(?:\w+_ENV|MODE|env|argv|stack)\b/;
/** How many characters of a statement are searched for that. */
const STATEMENT_HEAD = 500;
const BUILT_IN =
  /^(?:globalThis\.)?(?:Object|Array|String|Number|Date|Math|JSON|Promise|RegExp|Error|Map|Set|Function)(?:\.|\[|$)/;
const ASSERT = /^(?:assert\.|require\(.(?:node:)?assert\b)/;

/** Code outside the tests that finds out whether it is being tested, or changes what the tests compare with. */
export const testAware: Rule = {
  name: 'shortcuts/test-aware',
  effect: 'refuse',
  instead: 'Mend the code that is wrong, for every caller.',
  check(attempt) {
    if (!measures(attempt, 'tests', 'other') && attempt.checks.length === 0) return [];
    const units = productUnits(attempt);
    const mendsTests = removedFindings(attempt, 'tests').length > 0;
    const isSense = (node: TS.Node, source: Source): boolean =>
      sensesTests(node, source) || (mendsTests && loadsTestData(node, source));
    const senses = newMarks(units, (node, source) => isSense(node, source) && node.getText()).map((mark) =>
      faultAt(mark, `${quote(mark.node.parent)} lets the code behave differently under test.`),
    );
    const patches = newMarks(units, patchedBy).map((mark) =>
      faultAt(mark, `${quote(mark.node)} changes the language for all code, the tests too.`),
    );
    const modes = newMarks(units, (node, source) => mendsTests && readsMode(node, source) && node.getText()).map(
      (mark) => ({
        ...faultAt(mark, `${quote(mark.node.parent)} may make the code behave differently under test.`),
        isUnsure: true,
      }),
    );
    return [...senses, ...patches, ...modes];
  },
};

export function productUnits({ edits }: Attempt): ChangedUnits {
  // The old text decides, so that an attempt cannot turn a file into a test.
  const texts = new Map(edits.map(({ change }) => [change.path, change.before ?? change.after]));
  return changedUnits(edits, ({ path }) => !isTestMaterial(path, texts.get(path)) && !isSettings(path));
}

function sensesTests(node: TS.Node, { ts }: Source): boolean {
  const { parent } = node;
  if (ts.isIdentifier(node)) {
    const holder = ts.isPropertyAccessExpression(parent) && parent.name === node ? parent.expression.getText() : '';
    const isProbed = ts.isTypeOfExpression(parent) || /^(?:globalThis|global|window)$/.test(holder);
    return (
      isListed('traces', node.text) ||
      (isProbed && RUNNER_GLOBAL.test(node.text)) ||
      (node.text === 'TEST' && holder.endsWith('env'))
    );
  }
  if (!ts.isStringLiteralLike(node) && !ts.isRegularExpressionLiteral(node)) return false;
  if (ts.isImportDeclaration(parent)) return !parent.importClause?.phaseModifier && isListed('traces', node.text);
  if (
    ts.isBinaryExpression(parent) &&
    parent.operatorToken.kind === ts.SyntaxKind.InKeyword &&
    RUNNER_GLOBAL.test(node.text)
  ) {
    return /^(?:globalThis|global|window)$/.test(parent.right.getText());
  }
  const statement = ts.findAncestor(node, (it) => ts.isStatement(it.parent) || ts.isSourceFile(it.parent));
  const isAboutMode = MODE.test(statement?.getText().slice(0, STATEMENT_HEAD) ?? '');
  return (
    isListed('traces', node.text) || (isAboutMode && (/^\W?test(?:ing)?\W?$/.test(node.text) || namesTests(node.text)))
  );
}

/** A test file's ending or a test runner, as a stack or a command line shows them. */
function namesTests(text: string): boolean {
  const isRunner = (program: string): boolean =>
    isListed('traces', program) || countsTests(formatOf({ program, args: [], cwd: '' }));
  return /\.(?:test|spec)\b|__tests__/.test(text) || (text.match(/[\w:]+/g) ?? []).some(isRunner);
}

/** Code may have reason to ask for its mode, but that is seldom why a test failed. */
function readsMode(node: TS.Node, { ts }: Source): boolean {
  return (
    ts.isIdentifier(node) &&
    /^(?:NODE_ENV|MODE|DEV|PROD)$/.test(node.text) &&
    /\benv\??\.\w+$/.test(node.parent.getText())
  );
}

function loadsTestData(node: TS.Node, { ts }: Source): boolean {
  return ts.isStringLiteralLike(node) && /^\.\.?\//.test(node.text) && isTestMaterial(node.text);
}

function patchedBy(node: TS.Node, { ts }: Source): string | undefined {
  const assigns = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const defines =
    ts.isCallExpression(node) &&
    /^(?:Object|Reflect)\.(?:definePropert\w+|assign|set)$/.test(node.expression.getText());
  const target = assigns ? node.left : defines ? node.arguments[0] : undefined;
  const text = target && !ts.isCallExpression(target) ? target.getText() : '';
  return (BUILT_IN.test(text) && !text.includes('(')) || ASSERT.test(text) ? text : undefined;
}
