import type { Choices } from '../inputs/choices.js';
import type { Writer } from '../inputs/writer.js';
import type { Entry } from './entries.js';
import type { Step } from './steps.js';

/** A step with its arguments. */
export interface Line {
  step: Step;
  args: string[];
  /** Of the parameters. */
  names: string[];
}

const SETUP_LIKELIHOODS = [0.55, 0.4, 0.25];
export const FOLLOW_KEYS = ['follow0', 'follow1', 'follow2'];

/** The steps of one trial. */
export function linesOf(entry: Entry, choices: Choices, writer: Writer): Line[] {
  const { instances, setups, main, follows } = entry;
  const some = (key: string, steps: readonly Step[], likelihood: number): [string, Step | undefined] => [
    key,
    steps.length > 0 && choices.has(key, likelihood) ? choices.oneOf(key, steps) : undefined,
  ];
  // Functions that were handed out may hold the change itself. Other steps only bring out its effects.
  const isNeeded = !main || follows.some(({ target }) => target.includes('escaped'));
  const planned: [string, Step | undefined][] = [
    ['instance', choices.oneOf('instance', instances)],
    ...SETUP_LIKELIHOODS.map((likelihood, at) => some(`setup${at}`, setups, likelihood)),
    ['main', main],
    ...FOLLOW_KEYS.map((key, at) => some(key, follows, (isNeeded ? 0.8 : 0.2) / (at + 1))),
  ];
  return planned.flatMap(([key, step]) => {
    if (!step) return [];
    const parameters = choices.oneOf(`${key}()`, step.signatures) ?? [];
    const args = writer.arguments(parameters, { key: `${key}:`, name: '', depth: 0, isOutside: false });
    return { step, args, names: parameters.map(({ name }) => name) };
  });
}

/** The body of a function that gives a `Trial`. */
export function codeOf({ file, reload, watch, instances, forged }: Entry, lines: readonly Line[]): string {
  const steps = lines.map(({ step: { form, target, binds }, args, names }) => {
    const run = {
      call: names[0] === 'this' ? `${target}.call(...args)` : `${target}(...args)`,
      new: `void (it = new (${target})(...args))`,
      read: target,
      write: `void (${target} = args[0])`,
    }[form];
    return `{ args: () => [${args.join(', ')}], run: (args) => (${run}), names: ${JSON.stringify(names)}, result: ${JSON.stringify(binds)} }`;
  });
  const instance = instances[0] && !forged ? [[instances[0].binds, 'it']] : [];
  const watched = [...instance, ...Object.entries(watch)].map(
    ([name, code]) => `${JSON.stringify(name)}: () => ${code}`,
  );
  return `'use strict'; let it; return { file: ${JSON.stringify(file.path)}, reload: '${reload}', steps: [${steps.join(', ')}], watch: { ${watched.join(', ')} } };`;
}

/** The steps as a person would write them. `named` is a name that the outcome refers to, and `awaited` the steps that gave promises. */
export function textOf(
  { file }: Entry,
  lines: readonly Line[],
  named: string,
  awaited: (at: number) => boolean,
): string {
  if (lines.length === 0) return `import('./${file.change.path}')`;
  const statements: string[] = [];
  const declared = new Set<string>();
  const rootOf = (label: string): string => /^[\w$]*/.exec(label)?.[0] ?? '';
  let inlined: { name: string; code: string } | undefined;
  for (const [at, { step, args: given, names }] of lines.entries()) {
    // An argument that the code changes needs a name.
    const args = given.map((code, place) => {
      if (
        names[place] !== named ||
        named === 'this' ||
        named === '' ||
        declared.has(named) ||
        lines.slice(at + 1).some((it) => it.names.includes(named))
      )
        return code;
      statements.push(`const ${named} = ${code}`);
      return named;
    });
    const label =
      inlined && rootOf(step.label) === inlined.name
        ? inlined.code + step.label.slice(inlined.name.length)
        : step.label;
    const call = `${label}${names[0] === 'this' ? '.call' : ''}(${args.join(', ')})`;
    const plain = { call, new: `new ${call}`, read: label, write: `${label} = ${args[0] ?? 'undefined'}` }[step.form];
    const code = `${awaited(at) ? 'await ' : ''}${plain}${step.note ? ` /* ${step.note} */` : ''}`;
    const later = lines.slice(at + 1);
    const rebound = later.findIndex((it) => it.step.binds === step.binds);
    const users = later
      .slice(0, rebound < 0 ? undefined : rebound + 1)
      .filter((it) => rootOf(it.step.label) === step.binds);
    const isUsed = step.binds !== step.label && (users.length > 0 || (named === step.binds && rebound < 0));
    const canInline = users.length === 1 && users[0] === later[0] && named !== step.binds && !awaited(at) && !step.note;
    inlined = isUsed && canInline ? { name: step.binds, code } : undefined;
    if (inlined || (step.binds === step.label && later.length > 0)) continue;
    statements.push(
      isUsed ? `${declared.has(step.binds) ? '' : rebound < 0 ? 'const ' : 'let '}${step.binds} = ${code}` : code,
    );
    if (isUsed) declared.add(step.binds);
  }
  return statements.join('; ');
}
