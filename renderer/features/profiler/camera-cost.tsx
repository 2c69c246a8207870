import type { ReactNode } from 'react';
import type { Cost, Profile } from '../../../core/profile/profiler';
import type { Session } from '../../kit/session/session';
import { Swatch } from '../../kit/ui/controls';
import { count, fixed } from '../../kit/ui/format';

const TITLES = { camera: 'While this camera is active', hint: 'While this hint wins', stage: 'In this stage' };

export function CameraCost({ session, profile }: { session: Session; profile: Profile }): ReactNode {
  return (
    <div className="scroll cost-tables">
      <CostTable session={session} kind="camera" costs={profile.cameras} />
      <CostTable session={session} kind="hint" costs={profile.hints} />
      <CostTable session={session} kind="stage" costs={profile.stages} />
    </div>
  );
}

function CostTable({
  session,
  kind,
  costs,
}: {
  session: Session;
  kind: keyof typeof TITLES;
  costs: Cost[];
}): ReactNode {
  if (costs.length === 0) return null;
  return (
    <table className="figures" aria-label={TITLES[kind]}>
      <thead>
        <tr>
          <th>{TITLES[kind]}</th>
          <th>frames</th>
          <th title="In the mean frame">ms</th>
          <th title="In the mean frame">rays</th>
        </tr>
      </thead>
      <tbody>
        {costs
          .toSorted((a, b) => (b.meanMs ?? -1) - (a.meanMs ?? -1))
          .map(({ name, frames, meanMs, meanRays }) => (
            <tr key={name} className={session.isSelected(kind, name) ? 'chosen' : undefined}>
              <th scope="row">
                <Swatch color={session.color(kind, name)} /> {name}
              </th>
              <td>{frames > 0 && count(frames)}</td>
              <td
                title={
                  meanMs === undefined ? `Time it with scope.zone('${kind === 'stage' ? name : 'camera'}')` : undefined
                }
              >
                {meanMs === undefined ? 'no zone' : fixed(meanMs, 3)}
              </td>
              <td>{meanRays !== undefined && fixed(meanRays, 1)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
