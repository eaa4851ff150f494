import type { Finding, Metric } from '@ralph/core';
import { excerpt } from '@ralph/core/base';
import { outputOf, succeeded } from '@ralph/core/internal';
import type { Tool } from '../contracts/tool.js';
import { checkersAt, toolsRunBy } from '../goals/commands.js';
import { command } from '../metrics/command/command.js';
import { invocationsOf } from '../shell/scripts.js';
import type { HeldCommand } from './migration.js';

/** A linter or type checker of the project's, with the likeliest commands that run it. */
export interface ProjectChecker {
  tools: Tool[];
  lines: string[];
  /** It checks TypeScript. */
  checksTypes: boolean;
}

const TYPE_CHECKER = /^(?:tsc|vue-tsc|nuxt|svelte-check|ngc)$/;

/** Plain tsc is left out, since Ralph asks the compiler itself. */
export function checkersOf(cwd: string): ProjectChecker[] {
  const isTsc = (line: string): boolean => invocationsOf(line, cwd).every(({ program }) => program === 'tsc');
  return checkersAt(cwd).flatMap(({ name, subject, ways: [way = []] }) => {
    const lines = subject === 'tests' ? [] : way.filter((line) => !isTsc(line));
    return lines.length > 0 ? { tools: toolsRunBy(lines, cwd), lines, checksTypes: TYPE_CHECKER.test(name) } : [];
  });
}

export function heldByFindings(checkers: readonly ProjectChecker[]): HeldCommand[] {
  return checkers.flatMap(({ lines }) => lines.map((line) => ({ line, by: 'findings' as const })));
}

/** Only such a tool as vue-tsc sees what an edit does to the types of a component. */
export function componentCheckers(cwd: string, findings: readonly Finding[]): HeldCommand[] {
  const isNeeded = ({ checksTypes }: ProjectChecker): boolean => checksTypes && findings.length > 0;
  return heldByFindings(checkersOf(cwd).filter(isNeeded));
}

export function metricOf({ line, by }: HeldCommand): Metric {
  if (by === 'findings') return command(line);
  return {
    name: line,
    commands: [line],
    async measure(context) {
      const result = await context.run(line);
      if (succeeded(result)) return { kind: 'valid', value: 0, findings: [], volatile: true };
      const message = `It fails: ${excerpt(outputOf(result), 1500)}`;
      const findings = [{ file: '', line: 0, code: '', message, key: 'fails' }];
      return { kind: 'valid', value: 1, findings, volatile: true };
    },
  };
}
