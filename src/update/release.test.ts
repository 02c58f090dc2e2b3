import { describe, expect, it } from 'vitest';
import type { ClusterVersion, Condition, HistoryEntry } from '../cluster/objects';
import { acceptedRelease, pendingRequest } from './release';

const done = (version: string, image = `r@sha256:${version}`): HistoryEntry => ({
  state: 'Completed',
  version,
  image,
});
const partial = (version: string, image?: string): HistoryEntry => ({
  ...done(version, image),
  state: 'Partial',
});
const loaded = (architecture: string): Condition => ({
  type: 'ReleaseAccepted',
  status: 'True',
  message: `Payload loaded architecture="${architecture}"`,
});
const refused = (message: string): Condition => ({
  type: 'ReleaseAccepted',
  status: 'False',
  reason: 'RetrievePayload',
  message,
});

function read(history: HistoryEntry[], conditions: Condition[] = [], desiredUpdate?: object) {
  const desired = { version: history[0]?.version, image: history[0]?.image };
  const version: ClusterVersion = {
    metadata: { name: 'version' },
    spec: { desiredUpdate },
    status: { desired, history, conditions },
  };
  const release = acceptedRelease(version);
  return { ...release, request: pendingRequest(version, release) };
}

describe('what a release changes', () => {
  it.each([
    ['install', 'there is no history', [], []],
    ['install', 'nothing was completed before', [partial('2'), partial('1')], []],
    ['version', 'a multi-architecture cluster updates', [partial('2'), done('1')], [loaded('Multi')]],
    [
      'architecture',
      'the digest differs and the release is Multi',
      [partial('1', 'r@sha256:m'), done('1')],
      [loaded('Multi')],
    ],
    [
      'architecture',
      "the old image has one architecture's tag",
      [partial('1', 'r@sha256:m'), done('1', 'r:1-x86_64')],
      [loaded('Multi')],
    ],
    [
      'digest',
      'a tag may be the very same image',
      [partial('1', 'r@sha256:m'), done('1', 'r:1-multi')],
      [loaded('Multi')],
    ],
    ['digest', 'the release was rebuilt', [partial('1', 'r@sha256:b'), done('1')], [loaded('amd64')]],
    [
      'digest',
      'both versions are empty',
      [partial('', 'r@sha256:a'), done('', 'r@sha256:b')],
      [loaded('Multi')],
    ],
    [
      'nothing',
      'the same digest comes from a mirror',
      [partial('1', 'mirror@sha256:1'), done('1')],
      [loaded('Multi')],
    ],
  ])('is %s when %s', (change, _when, history, conditions) => {
    expect(read(history, conditions).change).toBe(change);
  });

  it('starts from the last completed release, past abandoned ones', () => {
    expect(read([partial('3'), partial('2'), done('1')]).origin?.version).toBe('1');
  });
});

describe('a request', () => {
  it('is not pending once it is accepted, though it stays in the spec', () => {
    expect(read([done('2'), done('1')], [], done('2')).request).toBeUndefined();
    expect(read([done('2'), done('1')], [], { version: '2', image: '' }).request).toBeUndefined();
  });

  it('for Multi is pending on a single architecture, and not after the migration', () => {
    const multi = { version: '1', architecture: 'Multi' };
    expect(read([done('1')], [loaded('amd64')], multi).request).toMatchObject({
      label: '1',
      toMultiArch: true,
    });
    expect(read([done('1', 'r@sha256:m'), done('1')], [], multi).request).toBeUndefined();
  });

  it('by image takes its version from the refusal, or else goes by its image', () => {
    const byImage = { version: '', image: 'r@sha256:2' };
    expect(read([done('1')], [refused('version="2" image="r@sha256:2"')], byImage).request?.label).toBe('2');
    expect(read([done('1')], [], byImage).request?.label).toBe('r@sha256:2');
  });

  it("does not inherit an earlier request's refusal", () => {
    expect(read([done('1')], [refused('version="2" image="r@sha256:2"')], done('3')).request).toMatchObject({
      label: '3',
      refusal: undefined,
    });
  });

  it('in the old form is already in the history, and is not yet being applied', () => {
    const failing = { type: 'Failing', status: 'True', reason: 'ImageVerificationFailed' };
    expect(read([partial('2'), done('1')], [failing])).toMatchObject({
      version: '1',
      applying: false,
      request: { label: '2', refusal: { step: 'signature' } },
    });
  });
});
