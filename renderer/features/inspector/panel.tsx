import './inspector.css';
import type { ReactNode } from 'react';
import { plots } from '../../kit/series/plots';
import { useLiveSession } from '../../kit/session/hooks';
import { useKept } from '../../kit/session/kept';
import { Empty, Search } from '../../kit/ui/controls';
import { oneTabStop } from '../../kit/ui/one-tab-stop';
import { CameraSection } from './camera-section';
import { DataSections } from './data-sections';
import { FrameSection } from './frame-section';
import { HintsSection } from './hints-section';
import { StagesSection } from './stages-section';

export function InspectorPanel(): ReactNode {
  const session = useLiveSession();
  const [filter, setFilter] = useKept('inspector filter', '');
  plots.use();
  const { frame, camera } = session;
  if (!frame)
    return (
      session.caughtUp &&
      session.timeline.frameCount === 0 && (
        <Empty call={session.isAttached ? undefined : 'scope.frame(deltaSeconds, update)'}>
          The values of the frame at the cursor show here.
        </Empty>
      )
    );
  const isFiltered = filter.trim() !== '';
  const shown = { session, frame, filter: filter.trim() };
  return (
    <>
      <div ref={oneTabStop} className="scroll inspector">
        {camera && <CameraSection {...shown} camera={camera} />}
        {!camera && !isFiltered && (
          <Empty call={session.isAttached ? undefined : "scope.camera('main').pose(position, rotation)"}>
            This frame has no camera.
          </Empty>
        )}
        {camera && <StagesSection {...shown} camera={camera} />}
        <HintsSection {...shown} camera={camera} />
        <DataSections {...shown} />
        <FrameSection {...shown} />
        <p className="lacking no-match">Nothing in this frame matches.</p>
      </div>
      <div className="toolbar below">
        <Search
          label="Filter the inspector"
          placeholder="Filter values, timings, rays…"
          value={filter}
          onChange={setFilter}
        />
      </div>
    </>
  );
}
