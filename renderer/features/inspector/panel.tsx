import './inspector.css';
import { type ReactNode, useState } from 'react';
import { plots } from '../../kit/series/plots';
import { useLiveSession } from '../../kit/session/hooks';
import { Empty, Search } from '../../kit/ui/controls';
import { CameraSection } from './camera-section';
import { DataSections, FrameSection } from './data-sections';
import { HintsSection } from './hints-section';
import { StagesSection } from './stages-section';

export function InspectorPanel(): ReactNode {
  const session = useLiveSession();
  const [filter, setFilter] = useState('');
  plots.use();
  const { frame, camera } = session;
  if (!frame)
    return (
      session.caughtUp &&
      session.timeline.frameCount === 0 && (
        <Empty call="scope.frame(deltaSeconds, update)">The values of the frame at the cursor show here.</Empty>
      )
    );
  const needle = filter.trim().toLowerCase();
  return (
    <>
      <div className="scroll">
        {!needle && (
          <>
            {camera ? (
              <CameraSection session={session} frame={frame} camera={camera} />
            ) : (
              <Empty call="scope.camera('main').pose(position, rotation)">This frame has no camera.</Empty>
            )}
            {camera && <StagesSection session={session} frame={frame} camera={camera} />}
            <HintsSection session={session} frame={frame} camera={camera} />
          </>
        )}
        <DataSections session={session} frame={frame} matches={(name) => name.toLowerCase().includes(needle)} />
        {!needle && <FrameSection frame={frame} />}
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
