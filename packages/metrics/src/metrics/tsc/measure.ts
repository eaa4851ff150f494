import type { Context, Finding, Reading } from '@ralph/core';
import { messageOf, oneLine, pathFrom, plural } from '@ralph/core/base';
import type TS from 'typescript';
import { distinct, hiding, invalid } from '../../contracts/format.js';
import { guidanceFor } from '../../contracts/guidance.js';
import { type Compiler, compilerFor } from '../../typescript/compiler.js';
import { type Project, projectsOf } from '../../typescript/projects.js';
import { withSortedUnions } from '../../typescript/unions.js';
import { programOf } from '../../typescript/workspace.js';

/** The reading of `tsc()`. It is invalid in the same cases as that of a command. */
export async function measure(name: string, context: Context): Promise<Reading> {
  try {
    const ts = await compilerFor(context);
    return readProjects(ts, projectsOf(ts, context, [name]), context);
  } catch (error) {
    return invalid(`The compiler crashed, so there is no count: ${oneLine(messageOf(error))}`);
  }
}

function readProjects(ts: Compiler, projects: readonly Project[], { cwd }: Context): Reading {
  if (projects.length === 0) return invalid('There is no tsconfig.json here. Add one, or name one: tsc({ project }).');
  const errorsAmong = (diagnostics: readonly TS.Diagnostic[]): Finding[] =>
    diagnostics.filter(({ category }) => category === ts.DiagnosticCategory.Error).map((it) => findingOf(ts, it, cwd));
  const findings: Finding[] = [];
  for (const project of projects) {
    const program = programOf(ts, project);
    const [config] = errorsAmong([
      ...project.parsed.errors,
      ...program.getOptionsDiagnostics(),
      ...program.getGlobalDiagnostics(),
    ]);
    if (config) return hiding('An error in the TypeScript configuration', config);
    const [syntax] = errorsAmong(program.getSyntacticDiagnostics());
    if (syntax) return hiding('A syntax error', syntax);
    const { declaration, composite } = project.parsed.options;
    for (const file of program.getSourceFiles()) {
      const emitted = declaration || composite ? program.getDeclarationDiagnostics(file) : [];
      for (const finding of errorsAmong([...program.getSemanticDiagnostics(file), ...emitted])) findings.push(finding);
    }
  }
  const working = projects.filter(({ parsed }) => parsed.fileNames.length > 0);
  const unchecked = working.filter(({ parsed }) => parsed.options.noCheck).map(({ config }) => pathFrom(cwd, config));
  if (working.length === 0)
    return invalid('The tsconfig includes no file, so its zero is false. Name the files to check.');
  if (unchecked.length === working.length) {
    return invalid(`${unchecked.join(', ')} checks nothing, so its zero is false: it sets \`noCheck\`. Remove that.`);
  }
  const components = new Set(projects.flatMap((project) => project.components)).size;
  const notices = [
    ...unchecked.map((config) => `${config} sets \`noCheck\`, so its files are not counted.`),
    ...(components > 0
      ? [`tsc() leaves out ${plural(components, 'Vue file')}. Use command('vue-tsc -b') to count them.`]
      : []),
  ];
  const unique = distinct(
    findings,
    ({ file, line, column, code, message }) => `${file} ${line} ${column} ${code} ${message}`,
  );
  return {
    kind: 'valid',
    value: unique.length,
    findings: unique,
    format: 'tsc',
    subject: 'types',
    guidance: guidanceFor('types'),
    notices,
  };
}

function findingOf(ts: Compiler, { file, start, code, messageText }: TS.Diagnostic, cwd: string): Finding {
  const [message = '', ...rest] = ts.flattenDiagnosticMessageText(messageText, '\n').split('\n');
  const finding: Finding = { file: '', line: 0, code: `TS${code}`, message };
  const [detail, stableMessage] = [rest.map((line) => line.slice(2)).join('\n'), withSortedUnions(message)];
  if (detail) finding.detail = detail.slice(0, 2000);
  if (stableMessage) finding.stableMessage = stableMessage;
  if (!file || start === undefined) return finding;
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  return { ...finding, file: pathFrom(cwd, file.fileName), line: line + 1, column: character + 1 };
}
