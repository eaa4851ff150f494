// These are public, so they stand apart from all that needs the compiler's types.
export const GOAL_NAMES = ['suppressions', 'any', 'deprecated', 'javascript'] as const;
export type GoalName = (typeof GOAL_NAMES)[number];
