/** In the order in which Ralph looks for an installed one. */
export const CLI_NAMES = ['claude', 'codex', 'copilot', 'opencode', 'gemini', 'pi'] as const;

/** The agent CLIs that Ralph has an adapter for. Later releases may add names. */
export type CliName = (typeof CLI_NAMES)[number];
