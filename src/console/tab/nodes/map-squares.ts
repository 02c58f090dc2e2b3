import type { NodePhase } from '../../../assessment/assess';
import type { NodeRow } from '../../../assessment/node-rows';
import { groupBy } from '../../../shared/ordering';
import { PHASE_TONES, type Tone } from '../Status';

const MAX_SQUARES = 120;
const TONE_ORDER: Tone[] = ['done', 'running', 'danger', 'warning', 'waiting', 'paused', 'unknown', 'none'];

/** The nodes of one phase, or those that a finding of one severity is about. */
export interface NodeGroup {
  tone: Tone;
  /** The value of the node table's phase filter that lists them. */
  filter: NodePhase | 'trouble';
  nodes: NodeRow[];
  /** The one node of each square, or undefined where a square stands for several. */
  squares: (NodeRow | undefined)[];
}

/** In a large pool a square stands for several nodes, so that the map's cost does not grow with the pool. */
export function mapSquares(nodes: readonly NodeRow[]): { groups: NodeGroup[]; perSquare: number } {
  const perSquare = Math.ceil(nodes.length / MAX_SQUARES);
  const byKey = groupBy(nodes, ({ phase, blame }) => (blame && phase !== 'failed' ? blame.severity : phase));
  const keys = [...(Object.keys(PHASE_TONES) as NodePhase[]), 'danger', 'warning'] as const;
  const groups = keys.flatMap((key): NodeGroup[] => {
    const members = byKey.get(key);
    if (!members) return [];
    const isTrouble = key === 'danger' || key === 'warning';
    // A few nodes among thousands are those that matter, so each keeps its own square.
    const isOneEach = perSquare === 1 || members.length <= MAX_SQUARES / 10;
    return [
      {
        tone: isTrouble ? key : PHASE_TONES[key],
        filter: isTrouble ? 'trouble' : key,
        nodes: members,
        squares: isOneEach
          ? members
          : Array<undefined>(Math.ceil(members.length / perSquare)).fill(undefined),
      },
    ];
  });
  return {
    groups: groups.sort((a, b) => TONE_ORDER.indexOf(a.tone) - TONE_ORDER.indexOf(b.tone)),
    perSquare,
  };
}
