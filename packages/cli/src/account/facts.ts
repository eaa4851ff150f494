import type { IterationEvent, Usage } from '@ralph/core';
import { cost, place, shortHash } from '../text/figures.js';

export interface Fact {
  name: string;
  values: string[];
}

const BEHAVIOUR = { same: 'cannot change', changed: 'may change', unknown: 'not compared' };

/** All that the journal holds on an iteration, less what does not apply. */
export function factsOf(event: IterationEvent): Fact[] {
  const { outcome, commit, runtime, runtimeFiles } = event;
  const at = (where: { file: string; line?: number }, text: string): string =>
    [place(where), text].filter(Boolean).join(': ');
  const where = runtime === 'changed' ? ` in ${runtimeFiles.join(', ')}` : '';
  const facts: Record<string, (string | null | undefined | false)[]> = {
    Task: [event.task],
    Agent: [event.agent],
    Summary: [event.summary !== event.task && event.summary],
    Signal: [event.signal],
    [outcome === 'rejected' ? 'Why' : 'Detail']: [event.detail],
    Objections: event.objections.flatMap((each) =>
      event.detail?.includes(each.reason) ? [] : at(each, `${each.reason} (${each.guard})`),
    ),
    Commit: [commit && shortHash(commit)],
    Behaviour: [commit && `${BEHAVIOUR[runtime]}${where}`],
    Files: event.files,
    Checks: event.checks.map(({ command, passed }) => `${passed ? 'passed' : 'failed'}: ${command}`),
    Evidence: event.evidence.map(({ kind, detail, witness, ...location }) =>
      at(
        location,
        `${kind}: ${detail}${witness ? ` ${witness.input} gave ${witness.before}, and gives ${witness.after}` : ''}`,
      ),
    ),
    Assertions: event.assertions.map((each) => at(each, each.text)),
    Escapes: event.escapes.map((each) => at(each, each.justification ?? each.reason)),
    Dependencies: event.dependencies,
    Usage: [describeUsage(event.usage)],
  };
  return Object.entries(facts)
    .map(([name, values]) => ({ name, values: values.flatMap((value) => value || []) }))
    .filter(({ values }) => values.length > 0);
}

function describeUsage(usage: Usage): string {
  const { inputTokens, outputTokens, contextFill } = usage;
  return [
    inputTokens !== null && `${inputTokens} tokens in`,
    outputTokens !== null && `${outputTokens} tokens out`,
    cost(usage),
    contextFill !== null && `${Math.round(contextFill * 100)}% of the context window`,
  ]
    .filter(Boolean)
    .join(', ');
}
