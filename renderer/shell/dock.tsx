import { DockviewReact, type DockviewTheme, type IDockviewPanelProps } from 'dockview-react';
import { Component, type ReactNode, useEffect, useRef, useSyncExternalStore } from 'react';
import { messageOf } from '../../protocol/errors';
import type { PanelKind } from '../kit/features';
import { useOnScreen } from '../kit/panels';
import { SessionContext } from '../kit/session/hooks';
import { currentSession, useCurrent } from '../kit/session/sessions';
import { Button, Empty } from '../kit/ui/controls';
import { useKeptFocus } from './focus';
import { attachDock, kindOf } from './layout';

const THEME: DockviewTheme = { name: 'camscope', className: 'dockview-theme-dark dock-theme', colorScheme: 'dark' };

/** A panel that throws takes only itself down. */
class PanelBoundary extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Empty call={this.state.failure}>
        This panel failed. <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
      </Empty>
    );
  }
}

/** A hidden panel is not mounted, so it costs nothing. Each run gets its panels afresh. */
function Panel({ api, containerApi }: IDockviewPanelProps): ReactNode {
  const { session } = useCurrent();
  const visible = useSyncExternalStore(
    (notify) => {
      const subscriptions = [api.onDidVisibilityChange(notify), containerApi.onDidMaximizedGroupChange(notify)];
      return () => {
        for (const subscription of subscriptions) subscription.dispose();
      };
    },
    () => api.isVisible && (!containerApi.hasMaximizedGroup() || api.isMaximized()),
  );
  useEffect(() => {
    const show = (isOnScreen: boolean): void => {
      useOnScreen.setState({ [api.id]: isOnScreen });
      currentSession()?.changed();
    };
    show(visible);
    return () => show(false);
  }, [api, visible]);
  const ref = useRef<HTMLElement>(null);
  useKeptFocus(ref);
  const { title, component: Content, standalone } = kindOf(api.id) as PanelKind;
  return (
    <section ref={ref} className="panel" aria-label={title} data-panel={api.id} tabIndex={-1}>
      <SessionContext value={session}>
        <PanelBoundary key={standalone ? undefined : session?.info.id}>
          {(standalone || (visible && session)) && <Content />}
        </PanelBoundary>
      </SessionContext>
    </section>
  );
}

const COMPONENTS = { panel: Panel };

export function Dock(): ReactNode {
  return (
    <DockviewReact components={COMPONENTS} theme={THEME} disableFloatingGroups onReady={({ api }) => attachDock(api)} />
  );
}
