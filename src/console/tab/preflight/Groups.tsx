import { CopyIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { type LaidOutGroup, partOfNamespace } from '../../../assessment/finding-parts';
import { markdownCheck } from '../../../report/markdown-report';
import { FindingList, Steps } from '../findings/Findings';
import { LinkButton, Section } from '../sections';
import { useCopy } from '../useCopy';
import { useTranslate } from '../useTranslate';

interface Props {
  assessment: Assessment;
}

function CopyPart({ assessment, namespace }: Props & { namespace: string }): React.ReactElement {
  const t = useTranslate();
  const [isCopied, copy] = useCopy();
  const markdown = (): string =>
    markdownCheck(
      {
        ...assessment,
        nextUpdate: assessment.nextUpdate && partOfNamespace(assessment.nextUpdate, namespace, t),
      },
      t,
    );
  return (
    <LinkButton
      icon={<CopyIcon />}
      aria-label={isCopied ? undefined : t('Copy the findings of namespace {{namespace}}', { namespace })}
      onClick={() => void copy(markdown(), `${namespace}.md`)}
    >
      {isCopied ? t('Copied') : t('Copy')}
    </LinkButton>
  );
}

/** Every finding is in view, so that no blocker is behind a fold. */
export function Group({ assessment, group }: Props & { group: LaidOutGroup }): React.ReactElement {
  const t = useTranslate();
  return (
    <Section level="h3" title={group.title} testId={`readiness-${group.id}`}>
      {group.parts.map(({ namespace, title, findings }) => (
        <div key={namespace ?? ''} className="update-status-plugin-tight-stack" data-test="namespace">
          {title && (
            <div className="update-status-plugin-row">
              <h4 className="update-status-plugin-part-title">{title}</h4>
              {namespace && <CopyPart assessment={assessment} namespace={namespace} />}
            </div>
          )}
          <FindingList findings={findings} limit={Infinity} level={title ? 'h5' : 'h4'} />
        </div>
      ))}
      {group.steps.length > 0 && group.parts.length > 0 && (
        <h4 className="update-status-plugin-part-title">{t('Once those are resolved')}</h4>
      )}
      <Steps steps={group.steps} />
    </Section>
  );
}
