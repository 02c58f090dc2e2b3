// @vitest-environment jsdom
import * as react17 from 'react-dom';
import * as react18 from 'react-dom-18';
import { expect, it } from 'vitest';
import { createPortal } from './create-portal';

it.each([
  [17, react17],
  [18, react18],
])('makes the same portal as React %i', (_, reactDom) => {
  for (const key of [undefined, 'key']) {
    expect(createPortal('text', document.body, key)).toStrictEqual(
      reactDom.createPortal('text', document.body, key),
    );
  }
});
