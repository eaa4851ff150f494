import { parseJson } from '@ralph/core/base';

/** The JSON object that starts on some line, whatever a package manager printed around it. */
export function jsonIn(stdout: string): unknown {
  const start = stdout.search(/^\{/m);
  return start < 0 ? undefined : parseJson(stdout.slice(start, stdout.lastIndexOf('}') + 1));
}
