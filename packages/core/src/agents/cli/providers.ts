import { homedir } from 'node:os';
import { join } from 'node:path';
import { readText } from '../../base/files.js';
import { MB } from '../../base/limits.js';

/** What a CLI needs to reach one provider of models. */
export interface Provider {
  /** The names of its keys. */
  keys: RegExp;
  /** Where its keys are stored, of the places that the sandbox hides. */
  stores?: () => (string | undefined)[];
}

export const BEDROCK: Provider = {
  keys: /^AWS_/,
  stores: () => [
    join(homedir(), '.aws'),
    process.env.AWS_SHARED_CREDENTIALS_FILE,
    process.env.AWS_WEB_IDENTITY_TOKEN_FILE,
  ],
};

export const VERTEX: Provider = {
  keys: /^GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_.*|VERTEX_.*|API_KEY)$/,
  stores: () => [
    process.env.CLOUDSDK_CONFIG || join(homedir(), '.config', 'gcloud'),
    process.env.GOOGLE_APPLICATION_CREDENTIALS,
  ],
};

export const AZURE: Provider = {
  keys: /^AZURE_(OPENAI_.*|API_KEY|COGNITIVE_.*|CLIENT_.*)$/,
  stores: () => [process.env.AZURE_CONFIG_DIR || join(homedir(), '.azure')],
};

/** The first that fits a provider's name counts. */
const BY_NAME: readonly [RegExp, Provider][] = [
  [/bedrock/, BEDROCK],
  [/vertex/, VERTEX],
  [/^azure/, AZURE],
  [/^(google|gemini)/, { keys: /^(GEMINI|GOOGLE|GOOGLE_GENERATIVE_AI)_API_KEY$/ }],
  [/^github-copilot/, { keys: /^COPILOT_GITHUB_TOKEN$/ }],
  [/^huggingface/, { keys: /^HF_TOKEN$/ }],
  [/^vercel/, { keys: /^AI_GATEWAY_API_KEY$/ }],
  [/^(zai|zhipu)/, { keys: /^(ZAI|ZHIPU)\w*_API_KEY$/ }],
];

/** With no provider chosen, a CLI picks by the keys that it finds. These serve nothing but models. */
const ANY: Provider = {
  keys: /^(ANTHROPIC|OPENAI|OPENCODE|OPENROUTER|GEMINI|GOOGLE_GENERATIVE_AI|DEEPSEEK|MISTRAL|GROQ|CEREBRAS|XAI|AI_GATEWAY|FIREWORKS|TOGETHER|KIMI|MINIMAX|MOONSHOT|ZAI)_(API_KEY|O?AUTH_TOKEN)$/,
};

/** For a CLI that serves many providers. Most call their key after themselves. */
export function providerNamed(name: string | undefined): Provider {
  if (!name) return ANY;
  const lower = name.toLowerCase();
  const word = /^[a-z\d]*/.exec(lower)?.[0].replace(/(?<=together|moonshot)ai$/, '');
  const usual = { keys: new RegExp(`^${word}(_\\w+)?_(API_KEY|O?AUTH_TOKEN|API_TOKEN)$`, 'i') };
  return BY_NAME.find(([pattern]) => pattern.test(lower))?.[1] ?? usual;
}

/** The variables that the user's settings of a CLI name as a provider's key. `pattern` captures each name. */
export function namedIn(settings: string, pattern: RegExp): Provider {
  const names = [...settings.matchAll(pattern)].map(([, name]) => name);
  return { keys: new RegExp(`^(${names.join('|')})$`) };
}

export function readSettings(...files: readonly (string | undefined)[]): string {
  return files.map((file) => (file && readText(file, MB)) || '').join('\n');
}

/** The last value that a command line gives to a flag. */
export function valueOf(args: readonly string[], ...flags: readonly string[]): string | undefined {
  const words = args.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word));
  return words.findLast((_, at) => flags.includes(words[at - 1] ?? ''));
}

/** Whether a switch is on, in the environment or in the `env` of a CLI's settings. */
export function isOn(variable: string, settings = ''): boolean {
  const given = new RegExp(`\\b${variable}"?\\s*[:=]\\s*"?(\\w+)`).exec(settings)?.[1] ?? process.env[variable];
  return /^(1|true|yes|on)$/i.test(given ?? '');
}
