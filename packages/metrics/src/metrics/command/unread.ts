import { oneLine, plural, some } from '@ralph/core/base';
import type { CommandRun } from '../../contracts/command.js';
import { invalid, type Places, type ReadingProblem } from '../../contracts/format.js';
import { formatOf } from '../../tools/index.js';
import { detect, type FormatCount } from './count.js';
import type { Outputs } from './outputs.js';

const WORD = /(?<![^\s"'`([<=,:])[^\s"'`()[\]<>=,:]+/.source;
const WORDS = new RegExp(WORD, 'g');
/** A path and a line: `a.js:3`, `a.js(3,1)`, `a.js:[3,1]`, `"a.js", line 3`, `file=a.js,line=3`, `a.js#L3`. */
const PLACE = new RegExp(`(${WORD})["'\`]?(?::\\[?|[ :]?\\(|#L|[:,]? ?\\(?(?:(?:at|on) )?line[ =:]+)\\d`, 'gi');
/** The same in JSON or XML, whose paths may stand on other lines. */
const LINE_FIELD = /(?:"|\s)(?:start_?)?(?:line|row)(?:_?(?:number|no))?(?:": ?|=")\d/i;
const SEVERITY = /\b(?:error|warn(?:ing)?|violation)\b|[✖⚠]/i;
const STARTS_WITH_SEVERITY = /^\W{0,9}(?:error|warn(?:ing)?|violation)\b|^\s*[✖⚠]/i;
const TOTAL =
  /(?<![\w.])[1-9]\d* (?:warning|error|problem|issue|violation|offense|finding|failure)s?\b(?! (?:were )?(?:fixed|ignored|suppressed))|\b(?:warnings|errors|problems|issues|violations)(?: found)?: +[1-9]/i;
/** Stack frames, notes, quoted source, and the remarks of make, package managers and interpreters. */
const ASIDE =
  /^\s*(?:at |:::|\d* *\||(?:In file included |inlined )?from |[>$] )|\b(?:note|info(?:rmation)?|hint|help): |^(?:g?make\b|\(node:\d+\)|warning (?:\S*package\.json: |".* > ))|node_modules|site-packages/i;
const ALL_WELL = /^\s*(?:ok|pass|clean|valid|success|0|no )/i;

/** Output that Ralph could not read is never zero: what a format passed over must not look like findings. */
export async function unreadProblems(
  run: CommandRun,
  found: FormatCount,
  outputs: Outputs,
  isFixed: boolean,
): Promise<ReadingProblem[]> {
  const { format, skipped } = found;
  if (format?.subject === 'tests' || format?.name === 'number') return [];
  const isZero = found.folders.length === 0;
  const isUnknown = !format && !run.steps.some((step) => formatOf(step));
  const suspects = outputs.parts.flatMap(({ lines: all, places }, at) => {
    const lines = (skipped[at] ?? all)
      .filter(Boolean)
      .map((line) => line.slice(0, 1000))
      .filter((line) => !ASIDE.test(line));
    const located = lines.filter((line, index) => isLocated(line, lines[index - 1] ?? '', places));
    if (located.length > 0 || !isZero) return located;
    return [...lines.filter((line) => TOTAL.test(line)), ...(isUnknown ? unlocated(lines, places) : [])];
  });
  if (suspects.length === 0 || (isFixed && (await isOtherTools(run, found, outputs)))) return [];
  const lines = [...new Set(suspects)];
  const shown = some(
    lines.map((line) => `"${oneLine(line, 160)}"`),
    3,
  ).join(', ');
  const reader = format ? `the format ${format.name} does not read` : 'no format reads';
  const choice =
    format && !isFixed && run.steps.length > 1 ? ` To count one tool alone, pass --format ${format.name}.` : '';
  return [
    invalid(
      `${run.title} printed what looks like findings, in ${plural(lines.length, 'line')} that ${reader}: ${shown}. ` +
        `Make it print \`path:line: message\`, SARIF or a number, or filter out what is no finding.${choice}`,
    ),
  ];
}

function isLocated(line: string, previous: string, places: Places): boolean {
  const isFile = (path: string): boolean =>
    places.isFile(path) || (/^[^/].*\.[a-z]\w*$|^\/[^/].*\.[a-z]\w*$/i.test(path) && SEVERITY.test(line));
  if (LINE_FIELD.test(line) || [...line.matchAll(PLACE)].some(([, path = '']) => isFile(path))) return true;
  // A table: the file's name above, and the line's number in each row.
  return (
    /^\W*(?:line |L)?\d+[:,)\s]/i.test(line) &&
    !TOTAL.test(line) &&
    places.isFile(previous.replace(/^\W+ |:$/g, '').trim())
  );
}

/** Weaker signs, which the chatter of a known tool shows too: a list of files, remarks on files, or several warnings. */
function unlocated(lines: readonly string[], places: Places): readonly string[] {
  if (lines.every((line) => places.isFile(line.trim()) || /^".*"$/.test(line))) return lines;
  const warnings = lines.filter((line) => STARTS_WITH_SEVERITY.test(line));
  const remarks = lines.filter((line) => {
    const [, path = '', text = ''] = /^"?([^:"]+)"?:(.+)/.exec(line) ?? [];
    if (places.isFile(path)) return !ALL_WELL.test(text);
    // `grep -n` names no file when it searches only one.
    if (/^\d+$/.test(path)) return !/^\d\d\b/.test(text);
    return SEVERITY.test(line) && (line.match(WORDS) ?? []).some((word) => places.isFile(word));
  });
  return warnings.length > 1 ? [...warnings, ...remarks] : remarks;
}

/** Once a tool's own format is chosen, it counts that tool alone, whatever else the command runs. */
async function isOtherTools(run: CommandRun, { format }: FormatCount, outputs: Outputs): Promise<boolean> {
  if (!format || format.name === 'lines') return false;
  const own = run.steps.filter((step) => formatOf(step) === format.name);
  if (own.length > 0) return own.length < run.steps.length;
  const other = (await detect(outputs, run)).format?.name;
  return other !== undefined && other !== format.name && other !== 'lines';
}
