import { Button, Title } from '@patternfly/react-core';
import { TimesIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { ClusterView } from '../../../watch/cluster-tracker';
import { SectionBoundary } from '../notices';
import { useAssessment } from '../useAssessment';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { Details } from './Details';
import './drawer.css';

/** Tab goes round within the drawer, since the controls before and after it may lie behind it. */
function loopTab(event: KeyboardEvent, panel: HTMLElement): void {
  const stops = [...panel.querySelectorAll<HTMLElement>('a[href], button, [tabindex="0"]')];
  if (event.shiftKey) stops.reverse();
  const isLeaving = event.target === stops.at(-1) || (event.shiftKey && event.target === panel);
  if (!isLeaving) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** Moves the focus into the drawer for each subject, closes on Escape, and gives the focus back afterwards. */
function useDrawerFocus(subject: string, close: () => void): React.RefObject<HTMLDivElement> {
  const panel = React.useRef<HTMLDivElement>(null);
  const opener = React.useRef<HTMLElement>();

  React.useEffect(() => {
    const active = document.activeElement;
    const isOutside = active !== document.body && !panel.current?.contains(active);
    if (active instanceof HTMLElement && isOutside) opener.current = active;
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollTo({ top: 0 });
  }, [subject]);

  // Where the opener is gone, or the URL opened the drawer, the page keeps the focus.
  React.useEffect(() => () => opener.current?.focus({ preventScroll: true }), []);

  React.useEffect(() => {
    // On the document, since the page beside the drawer can be clicked.
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, target } = event;
      const isForOther = target instanceof Element && target.closest('[role="menu"], [aria-modal="true"]');
      if (key === 'Escape' && !isForOther) close();
      if (key === 'Tab' && panel.current) loopTab(event, panel.current);
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [close]);

  return panel;
}

const scrollerOf = ({ parentElement: parent }: Element): Element | null =>
  !parent || /auto|scroll/.test(getComputedStyle(parent).overflowY) ? parent : scrollerOf(parent);

/** The console's masthead and banners take a varying share of the window, and a drawer taller than the rest loses its head. */
function useFit(panel: React.RefObject<HTMLElement>): void {
  React.useLayoutEffect(() => {
    const element = panel.current;
    const scroller = element && scrollerOf(element);
    if (!scroller) return undefined;
    // Not through a custom property, since a change of one restyles all that is inside.
    const observer = new ResizeObserver(() => {
      element.style.maxHeight = `calc(min(${scroller.clientHeight}px, 100vh) - 2rem)`;
    });
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [panel]);
}

// PatternFly's Drawer is as tall as the page, so from a row far down it would open out of sight. This one stays in view.
function Panel({ assessment }: { assessment: Assessment }): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const { focus } = view;
  const name = focus.operator || focus.node || '';
  const close = React.useCallback(() => view.set({ operator: '', node: '' }), [view]);
  const panel = useDrawerFocus(name, close);
  useFit(panel);
  return (
    <div
      ref={panel}
      role="dialog"
      aria-labelledby="update-status-plugin-drawer-title"
      tabIndex={-1}
      className="update-status-plugin-drawer"
      data-test="drawer"
    >
      <div className="update-status-plugin-drawer__head">
        <div>
          <div className="update-status-plugin-subtle">
            {focus.operator ? t('Cluster Operator') : t('Node')}
          </div>
          <Title headingLevel="h2" size="xl" id="update-status-plugin-drawer-title">
            {name}
          </Title>
        </div>
        <Button
          variant="plain"
          icon={<TimesIcon />}
          aria-label={t('Close the details')}
          data-test="close-drawer"
          onClick={close}
        />
      </div>
      <div className="update-status-plugin-drawer__body">
        <SectionBoundary key={name} input={assessment}>
          <Details assessment={assessment} />
        </SectionBoundary>
      </div>
    </div>
  );
}

/** It has its own assessment, so that opening it renders no section again and an error in it breaks none. */
export function DetailsDrawer({ cluster }: { cluster: ClusterView }): React.ReactElement | null {
  const assessment = useAssessment(cluster, useViewState().focus);
  return assessment?.details ? <Panel assessment={assessment} /> : null;
}
