import type { Span } from '../../attempt/index.js';

/** A test, as its text shows it. */
export interface Test extends Span {
  /** A `helper` is a function that asserts for tests, and a `script` is a file that asserts with no runner. */
  kind: 'test' | 'helper' | 'script';
  title: string;
  /** The titles of the suites around it. */
  suites: string;
  /** Free of layout and comments. */
  body: string;
  /** What may keep it from running or from failing, such as `skip`, with the line of each. */
  brakes: { text: string; line: number }[];
  /** Those that can fail. */
  assertions: string[];
  /** What it calls that may assert out of sight. */
  helpers: string[];
}
