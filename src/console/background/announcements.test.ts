// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { assessAt, scenario } from '../../assessment/testing/simulated';
import { keptAnnounced } from './announced';
import { nextAnnouncements } from './announcements';

const HOUR = 3_600_000;

/** What is remembered goes through the browser's storage, as it does over a reload. */
function titlesOf(assessments, remembered = undefined) {
  keptAnnounced.write(remembered);
  return assessments.flatMap((assessment) => {
    const { announced, announcements } = nextAnnouncements(keptAnnounced.read(), assessment, english);
    keptAnnounced.write(announced);
    return announcements.map(({ title }) => title);
  });
}

async function titlesIn(id, step = 4, until = undefined) {
  const { simulation } = scenario(id);
  const length = Math.ceil((until ?? simulation.minutes) / step) + 4;
  return titlesOf(
    await Promise.all(Array.from({ length }, (_, index) => assessAt(simulation, index * step))),
  );
}

const at = (verdict, stage = 'operators', rule = 'a') => ({
  verdict,
  stage,
  now: 0,
  kind: 'update',
  headline: verdict,
  findings: [{ rule, severity: 'warning', resources: [] }],
  route: '',
  isControlPlaneDone: false,
});

it('tells of the end of the control plane and of the update, once each', async () => {
  expect(await titlesIn('healthy')).toEqual(['The control plane is updated', 'The update has finished']);
});

it.each(['silent-operator', 'silent-node', 'silent-machine-config'])('tells of %s, once', async (id) => {
  const titles = await titlesIn(id, 15, scenario(id).showAt + 120);
  expect(titles.filter((title) => title.includes('stuck'))).toEqual([expect.stringMatching(/may be stuck$/)]);
});

it('tells of the end of an update that a refused request follows', async () => {
  expect(await titlesIn('retarget-refused', 8)).toContain('The running update has ended');
});

it('tells when a trouble gets worse and when it is over, and takes neither slow nor unknown for a recovery', () => {
  const verdicts = [
    'progressing',
    'slow',
    'stuck',
    'unknown',
    'stuck',
    'slow',
    'stuck',
    'progressing',
    'stuck',
    'slow',
  ];
  expect(titlesOf(verdicts.map((verdict) => at(verdict)))).toEqual([
    'slow',
    'stuck',
    'No longer stuck',
    'stuck',
  ]);
});

it('tells of each cause once', () => {
  expect(titlesOf(['a', 'b', 'a', 'b'].map((rule) => at('stuck', 'operators', rule)))).toEqual([
    'stuck',
    'stuck',
  ]);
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

it('reads format 1 of what it remembers, and tells of an end the next morning but not days later', () => {
  const running = { kind: 'update', route: '4.20.8 → 4.20.11', isControlPlaneDone: true };
  const titlesAfter = (hours) =>
    titlesOf([{ ...at('idle', 'none'), now: hours * HOUR }], {
      formatVersion: 1,
      at: 0,
      running,
      troubles: [],
    });
  expect([titlesAfter(10), titlesAfter(50)]).toEqual([['The update has finished'], []]);
});

it('takes no late look for a recovery', () => {
  expect(titlesOf([{ ...at('stuck'), now: 60_000 }, at('progressing')])).toEqual(['stuck']);
});

it('takes a failed request for neither a recovery nor another cause', () => {
  const shaky = [at('progressing'), at('stuck', 'operators', 'b')].map((one) => ({
    ...one,
    hasFailedRead: true,
  }));
  expect(titlesOf([at('stuck'), ...shaky, at('stuck')])).toEqual(['stuck']);
});
