import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { isTestPath } from '@ralph/core/base';
import { isCode, isJavaScript, isTypeScript } from '../languages/index.js';
import { isListed } from '../tools/index.js';

const TEST_DATA = /(?:^|[._-])(?:tests?|fixtures?|mocks?|snap|snapshot|golden|expected)(?:[._-]|$)/i;

/** `ab-test.js` and `hit_test.py` may be product code: they are if they offer something, and check nothing. */
const AMBIGUOUS = /^[^.]*[_-]tests?\.\w+$/i;
const OFFERS_CODE = /^(?:export|module\.exports|exports\.|def|class|pub)\b/m;
const CHECKS = /(?<![.\w])(?:describe|it|test|suite|expect)\s?[(.]|assert|\bdef test|unittest|\btesting\b|\[test\]/i;

/** What is settings whichever tool reads it. */
const SETTINGS = /^\.|\.(?:ini|mk|cmake|patch)$/i;

/** A test, or what tests rely on: a helper, fixture, snapshot or mock. Its `text` can show that the name misleads. */
export function isTestMaterial(path: string, text?: string): boolean {
  const name = posix.basename(path);
  const isProduct = text !== undefined && AMBIGUOUS.test(name) && OFFERS_CODE.test(text) && !CHECKS.test(text);
  return (
    isTestPath(`${posix.dirname(path)}/`) ||
    (isCode(name) ? isTestPath(name) && !isProduct : TEST_DATA.test(name)) ||
    isListed('testFiles', name)
  );
}

/** Input for tests or for a generator. Such a file may be wrong on purpose. */
export function isSample(path: string): boolean {
  return /(?:^|\/)(?:__)?(?:fixtures?|test-?data|\w*snapshots|golden|templates?)(?:__)?\//i.test(path);
}

/** A file that tools find by its name. `app.config.ts` and `src/db.config.ts` belong to the program instead. */
export function isSettings(path: string): boolean {
  const name = posix.basename(path);
  return (
    SETTINGS.test(name) ||
    // Where the file system ignores case, a tool finds `TSConfig.json` too.
    [name, name.toLowerCase()].some((each) => isListed('configFiles', each)) ||
    (/^(?!app\.)[\w.-]+\.config\.\w+$/i.test(name) && !isInSourceFolder(path))
  );
}

export function isInSourceFolder(path: string): boolean {
  return /(?:^|\/)(?:src|lib|app|source|server|shared)\//.test(path);
}

/** The path without its last extension, as imports may spell it. */
export function stemOf(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** Whether a JavaScript file became TypeScript, under the same name. */
export function isPort({ path, oldPath }: Pick<Change, 'path' | 'oldPath'>): boolean {
  return isJavaScript(oldPath) && isTypeScript(path) && stemOf(path) === stemOf(oldPath);
}

/** Whether a relative specifier in the file `from` leads to `target`, whichever extension it gives or omits. */
export function leadsTo(from: string, specifier: string, target: string): boolean {
  if (!specifier.startsWith('.')) return false;
  const path = posix.join(posix.dirname(from), specifier);
  return [path, stemOf(path), posix.join(path, 'index')].includes(stemOf(target));
}
