import { expect, it } from 'vitest';
import { english } from '../../../../standalone/english';
import { assessAt, scenario } from '../../../assessment/testing/simulated';
import { nextAnnouncement } from './announcements';

function titlesOf(assessments) {
  let last;
  return assessments.flatMap((assessment) => {
    const next = nextAnnouncement(last, assessment, english);
    last = next.last;
    return next.announcement?.title ?? [];
  });
}

const at = (verdict, stage = 'operators') => ({
  verdict,
  stage,
  kind: 'update',
  headline: verdict,
  findings: [],
  route: '',
  isControlPlaneDone: false,
});

it('tells of the end of the control plane and of the update, once each', async () => {
  const { simulation } = scenario('healthy');
  const minutes = Array.from({ length: Math.ceil(simulation.minutes / 4) + 2 }, (_, step) => step * 4);
  const assessments = await Promise.all(minutes.map((minute) => assessAt(simulation, minute)));
  expect(titlesOf(assessments)).toEqual(['The control plane is updated', 'The update has finished']);
});

it('tells of stuck and of the recovery, and takes neither slow nor unknown for a recovery', () => {
  const verdicts = [
    'progressing',
    'slow',
    'stuck',
    'unknown',
    'stuck',
    'slow',
    'stuck',
    'progressing',
    'slow',
  ];
  expect(titlesOf(verdicts.map((verdict) => at(verdict)))).toEqual(['stuck', 'No longer stuck']);
});

it('tells nothing of the state that the page opens on', () => {
  expect(titlesOf([at('stuck'), at('stuck')])).toEqual([]);
});

it('calls neither a withdrawn request nor missing data a finished update', () => {
  expect(titlesOf([at('progressing', 'release'), at('idle', 'none')])).toEqual([]);
  expect(titlesOf([at('progressing'), at('unknown', 'none')])).toEqual([]);
});

it('says "finished" only once that is earned, and tells of any other end once', () => {
  const ended = (state) => ({ ...at('idle', 'none'), outcome: { state } });
  const ATTENTION = 'The update has ended, and needs your attention';
  const states = ['settling', 'unwell', 'unwell', 'finished', 'unwell'];
  expect(titlesOf([at('progressing'), ...states.map(ended)])).toEqual([ATTENTION, 'The update has finished']);
  expect(titlesOf([at('progressing'), ended('nodes-behind'), ended('nodes-behind')])).toEqual([ATTENTION]);
});
