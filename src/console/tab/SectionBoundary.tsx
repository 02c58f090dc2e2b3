import * as React from 'react';
import { Notice } from './notices';
import { useTranslate } from './useTranslate';

function SectionFault({ message }: { message: string }): React.ReactElement {
  const t = useTranslate();
  return (
    <Notice variant="warning" title={t('This part of the page could not be shown')} data-test="section-fault">
      {message}
    </Notice>
  );
}

interface Props {
  /** The section is tried again when this changes. */
  input: unknown;
  children: React.ReactNode;
}

interface State {
  input: unknown;
  message: string | undefined;
}

/** Keeps a fault in one section from taking the others with it. */
export class SectionBoundary extends React.Component<Props, State> {
  override state: State = { input: this.props.input, message: undefined };

  static getDerivedStateFromProps({ input }: Props, state: State): State | null {
    return input === state.input ? null : { input, message: undefined };
  }

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { message: String(error) };
  }

  override render(): React.ReactNode {
    const { message } = this.state;
    return message === undefined ? (this.props.children ?? null) : <SectionFault message={message} />;
  }
}
