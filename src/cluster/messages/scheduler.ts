export type ClaimProblem = 'deleting' | 'missing' | 'unbound' | 'elsewhere';

const CLAIM_PROBLEMS: [ClaimProblem, RegExp][] = [
  ['deleting', /persistentvolumeclaim "([^"]{1,253})" is being deleted/],
  ['missing', /persistentvolumeclaim "([^"]{1,253})" not found/],
  ['unbound', /unbound (?:immediate )?PersistentVolumeClaims|available persistent volumes to bind/],
  ['elsewhere', /volume node affinity conflict|PersistentVolume's node affinity/],
];

export function claimProblemIn(text: string): { problem: ClaimProblem; name?: string } | undefined {
  const [problem, pattern] = CLAIM_PROBLEMS.find((entry) => entry[1].test(text)) ?? [];
  return problem && { problem, name: pattern?.exec(text)?.[1] };
}

/** Newer schedulers do not say which taint it was. */
export const mayBeDiskPressure = (text: string): boolean => /disk-pressure|untolerated taint\(s\)/.test(text);

export const saysNoNodes = (text: string): boolean =>
  /no nodes available to schedule pods|\b0\/0 nodes are available/.test(text);

const REASONS = [
  ['no-room', /Insufficient |Too many pods/],
  ['cordoned', /were unschedulable/],
  ['one-per-node', /anti-affinity|free ports/],
  ['placement', /node affinity|node selector|untolerated taint|had taint/],
] as const;

export const whyUnschedulable = (text: string): (typeof REASONS)[number][0] | undefined =>
  REASONS.find(([, pattern]) => pattern.test(text))?.[0];
