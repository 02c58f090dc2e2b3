// Which hop of a plan each problem stops.
import { CHECK_OF, CHECKS } from '../../advice/problems';
import { resourceKey } from '../../cluster/resource';
import { detectForPreflight, type Detection, type Problem, type Target } from '../../diagnosis/detect';
import { isDrainBlocker } from '../../diagnosis/grade/drains';
import type { Reader } from '../../diagnosis/reader';
import { type Plan, planTo } from '../../update/plan';
import { nodeNamed } from '../../update/update';

interface HopDetections {
  detections: Detection[];
  plan: Plan | undefined;
  /** The version of the first hop that it stops. Undefined where there is no plan. */
  hopOf: (problem: Problem) => string | undefined;
}

const keyOf = ({ id, object }: Problem): string => `${id}/${resourceKey(object)}`;

/** Runs the detectors for each hop in turn, and keeps each problem from the first hop at which it is found. */
export function detectAlongHops(reader: Reader, target: Target): HopDetections {
  const { update } = reader;
  const plan = planTo(target.target, update);
  const [first, ...later] = plan?.hops.map(({ to }) => to) ?? [];
  const detectAt = (minorTarget = target.minorTarget): Detection[] =>
    detectForPreflight(reader, { ...target, minorTarget });
  let detections = detectAt(first);
  const hops = new Map(detections.flatMap(({ problems }) => problems.map((one) => [keyOf(one), first])));
  for (const hop of later) {
    const found = detectAt(hop).map(({ problems }) =>
      problems.filter((one) => !hops.has(keyOf(one)) && !one.isCuredByUpdate),
    );
    for (const problem of found.flat()) hops.set(keyOf(problem), hop);
    detections = detections.map((one, index) => ({
      ...one,
      problems: one.problems.concat(found[index] ?? []),
    }));
  }
  const workersHop = plan?.hops.find(({ leavesWorkers }) => !leavesWorkers)?.to;
  function hopOf(problem: Problem): string | undefined {
    if (problem.isAboutPlan) return undefined;
    const nodes = isDrainBlocker(problem) ? problem.nodes.map((name) => nodeNamed(name, update)) : [];
    // Paused workers are not drained until the hop that resumes them.
    if (nodes.length > 0 && nodes.every((node) => node && !node.controlPlane)) return workersHop;
    const isOfTarget = CHECKS[CHECK_OF.get(problem.id) ?? '']?.scope === 'target';
    return isOfTarget ? later.at(-1) : hops.get(keyOf(problem));
  }
  return { detections, plan, hopOf };
}
