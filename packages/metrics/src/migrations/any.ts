import type { Finding } from '@ralph/core';
import { isAnyKeyword } from '../guards/types/any.js';
import { isComponent, isTypeScript, parseSource } from '../languages/index.js';
import { allNodes, lineOf, placeOf } from '../typescript/syntax/index.js';
import type { Migration } from './migration.js';

export const any: Migration = {
  name: 'any',
  advice: [
    'Each finding is the keyword `any`. Read where the value comes from and how it is used, and write the type that it really has. Look for a type that the project or its libraries have already.',
    'Where a function passes a value through, use a type parameter.',
    'Where the value can be anything, write `unknown`, and narrow it with a check that the code makes already, or with one assertion at its use.',
    'For any function at all, write `(...args: never[]) => unknown`.',
    'Do not write `any` under another name: no `Function`, no alias of it, no deleted annotation, no `as unknown as T`.',
    'Change only types where you can, and keep what the code does. Callers of an exported function must still compile.',
  ],
  reads: (path) => isTypeScript(path) || isComponent(path),
  async find(files, { ts }) {
    const findings: Finding[] = [];
    for (const { path, text } of files.filter((file) => file.text.includes('any'))) {
      const { file } = await parseSource(ts, path, text);
      for (const node of allNodes(ts, file).filter((it) => isAnyKeyword(it, ts))) {
        const place = placeOf(ts, node);
        const message = place ? `\`any\` in \`${place}\`` : '`any`';
        findings.push({ file: path, line: lineOf(node), code: 'any', message, stableMessage: '`any`' });
      }
    }
    return findings;
  },
};
