import type { Fault } from './adapter.js';
import { resetTime } from './reset-time.js';

export type Diagnosis =
  | { kind: 'login' | 'credit' | 'model' | 'overflow' | 'transient' | 'unknown' }
  | { kind: 'usage-limit'; resetsAt: number | undefined };

const LONGEST_FAULT = 4000;
/** A rate limit that lifts sooner than this is left to the ordinary back-off. */
const SHORT_WAIT_MS = 60_000;

const STATUS = /(?:^|\b(?:status|HTTP|Error|code)[":( ]{1,3})([45]\d\d)\b/i;
const OVERFLOW =
  /prompt (is |as )?too long|context.?(length|window|overflow)|input (is too long|token count.{0,40}exceeds)|maximum prompt length|prompt token count.{0,40}exceeds|request.too.large/i;
const USAGE_LIMIT =
  /usage.limit|(hit|reached) your [\w -]{0,30}limit|(hour|daily|weekly|session) (rate )?limit|exhausted your (daily quota|capacity)|out of extra usage/i;
const RATE_LIMIT = /rate.?limit|too many requests|resource.{0,10}exhausted|quota/i;
const CREDIT =
  /credit balance|billing.error|insufficient.(quota|credit|balance|funds)|quota.exceeded|exceeded your (current|monthly) quota|payment required|no quota|out of credits|\(quota\)/i;
const LOGIN =
  /authenticat|unauthori[sz]ed|(invalid|incorrect|missing|no).(x-)?api.?key|api.?key.{0,20}(invalid|not valid|missing|expired|not found)|not (logged|signed) in|\/login|(log|sign) in again|token.{0,30}(expired|revoked)|organi[sz]ation has been disabled|ProviderAuthError|auth method|missing environment variable/i;
const MODEL =
  /model.?not.?found|(unknown|invalid|unsupported|selected) model|\bmodels?\b.{0,100}(not (found|supported|available|exist)|unsupported)|no models? (available|selected|match)|requested entity was not found/i;
/** These hold words that would put them into another class below. */
const BRIEFLY_BUSY = /at capacity|temporarily limiting requests|quota exceeded for (?!.*per.?day)/i;
const BUDGET_SPENT = /regain access on|spend cap|enforced_spend_limit/i;
const TRANSIENT =
  /overloaded|server.error|high demand|unavailable|bad gateway|timed? ?out|disconnected|connection|unable to connect|network|fetch failed|socket|terminated|error sending request|stream (ended|closed)|\bE(CONN[A-Z]+|PIPE|NOTFOUND|AI_AGAIN)\b/i;

/** The order matters: a usage limit may mention credits, and a spent account answers 429 like a rate limit. */
export function classify(fault: Fault, now = Date.now()): Diagnosis {
  const words = [fault.message, fault.detail].map((part) => part?.slice(0, LONGEST_FAULT) ?? '').join('\n');
  const status = fault.status ?? Number(STATUS.exec(words)?.[1] ?? 0);
  if (status === 401) return { kind: 'login' };
  if (status === 413 || OVERFLOW.test(words)) return { kind: 'overflow' };

  const isLimited = status === 429 || RATE_LIMIT.test(words);
  const resetsAt = fault.resetsAt ?? resetTime(words, now);
  if (BUDGET_SPENT.test(words)) return { kind: 'credit' };
  if (BRIEFLY_BUSY.test(words) && resetsAt === undefined) return { kind: 'transient' };
  if (USAGE_LIMIT.test(words)) return { kind: 'usage-limit', resetsAt };
  if (isLimited && resetsAt !== undefined) {
    const isShort = fault.resetsAt === undefined && resetsAt - now < SHORT_WAIT_MS;
    return isShort ? { kind: 'transient' } : { kind: 'usage-limit', resetsAt };
  }
  if (status === 402 || CREDIT.test(words)) return { kind: 'credit' };
  if (isLimited || BRIEFLY_BUSY.test(words) || status === 408 || status >= 500) return { kind: 'transient' };
  if (LOGIN.test(words)) return { kind: 'login' };
  if (status === 404 || MODEL.test(words)) return { kind: 'model' };
  if (status === 403) return { kind: 'login' };
  return { kind: TRANSIENT.test(words) ? 'transient' : 'unknown' };
}
