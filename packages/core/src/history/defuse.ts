// Code hosts and CI services obey certain words in a commit message. A word joiner, which nobody sees, breaks them up.
const JOINER = '\u2060';

const CLOSING =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|(?:implement|complet)(?:e?s|ed?|ing)?)(?=[:\s]{1,20}(?:issues? )?(?:[\w./-]{0,140}#\d|[a-z]{2,10}-\d|https?:))/gi;
const SKIPPING =
  /\[ ?(?:skip\b|(?:ci|actions|azp|azure-?pipelines)[ _-]skip|no[ _-]ci|skip_?ci)|no_ci(?=\*)|skip-checks/gi;
const REFERENCE = /#(?=\d)|\bgh-(?=\d)|\/(?=issues\/\d)|(?<![A-Za-z\d/])@(?=\w)/gi;

/** The text, unable to close an issue or to skip CI. That is enough within a code span, where nobody is mentioned. */
export function withoutCommands(text: string): string {
  return text.replace(CLOSING, broken).replace(SKIPPING, broken);
}

/** For a commit message. It mentions nobody, and names no issue that a word in the user's template could close. */
export function defused(text: string): string {
  return withoutCommands(text).replace(REFERENCE, broken);
}

/** The text as it was written. */
export function restored(text: string): string {
  return text.replaceAll(JOINER, '');
}

function broken(word: string): string {
  return `${word.slice(0, 1)}${JOINER}${word.slice(1)}`;
}
