/** What the hook has to say at the end of a turn. */
export type Answer = { kind: 'send back'; reason: string } | { kind: 'tell user'; message: string };

/** An agent CLI that can run `ralph hook`. */
export interface Host {
  title: string;
  /** From the repository's root. */
  file: string;
  /** Whether a team may commit a file of this name. Git overwrites an ignored file without a word, so it is never hidden. */
  isShared: boolean;
  /** Its names for the start and the end of a turn. */
  events: { start: string; stop: string };
  setup: SettingsSetup | ScriptSetup;
  /** The JSON that it wants for an answer. */
  reply(this: void, answer: Answer): object;
  /** What the user must do before it runs the hook. */
  advice: string;
}

/** The file is JSON, with a list under `hooks` for each event. */
interface SettingsSetup {
  kind: 'settings';
  /** What a new file holds. */
  blank: object;
  /** Most hosts pass over a whole file that is not plain JSON. */
  takesComments?: true;
  entry(this: void, command: readonly string[], seconds: number): object;
}

/** The file is a program, and all Ralph's. */
interface ScriptSetup {
  kind: 'script';
  text(this: void, command: readonly string[]): string;
}

/** In Claude Code's words, which most others have taken over. */
export function blockOrTell(answer: Answer): object {
  return answer.kind === 'send back' ? { decision: 'block', reason: answer.reason } : { systemMessage: answer.message };
}

export function forBash(command: readonly string[]): string {
  return command.map((word) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function forPowerShell(command: readonly string[]): string {
  const words = command.map((word) => (/^[\w-]+$/.test(word) ? word : `'${word.replace(/['‘’]/g, '$&$&')}'`));
  return `& ${words.join(' ')}`;
}

export function forSystemShell(command: readonly string[]): string {
  return process.platform === 'win32' ? forPowerShell(command) : forBash(command);
}
