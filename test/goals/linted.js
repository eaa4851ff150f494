import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Repo } from '../support/repo.js';

/** A repository whose real ESLint asks for `===`. */
export function linted(files) {
  const eslint = join(import.meta.dirname, '..', 'node_modules', 'eslint', 'bin', 'eslint.js');
  const repo = new Repo({
    'package.json': '{}',
    '.gitignore': 'node_modules\n',
    'node_modules/.bin/eslint': `#!/bin/sh\nexec node "${eslint}" "$@"\n`,
    'eslint.config.mjs': "export default [{ rules: { eqeqeq: 'error' } }];\n",
    ...files,
  });
  chmodSync(join(repo.root, 'node_modules/.bin/eslint'), 0o755);
  return repo;
}
