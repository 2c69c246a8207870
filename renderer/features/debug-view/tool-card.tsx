import type { ReactNode } from 'react';
import { distance } from '../../../core/math/vector';
import { canEdit } from '../../kit/edits/edits';
import { heldOf } from '../../kit/edits/held';
import type { DebugView } from '../../kit/scene/debug-view';
import { blocking } from '../../kit/scene/level/solids';
import { lengthText, placeText } from '../../kit/scene/units';
import type { Session } from '../../kit/session/session';
import { fixed } from '../../kit/ui/format';

/** What the tool in hand has found, or else how to use it. */
function reading(
  session: Session,
  { tool, probed, measured, mode }: DebugView,
): [string, string][] | string | undefined {
  const { space, tunables } = session.timeline.model;
  if (tool.kind === 'command') return `${tool.name}: click a place. Esc cancels.`;
  if (tool.kind === 'probe') {
    if (!probed) return 'Click a surface of the level.';
    const { solid, point, normal } = probed;
    return [
      ['Mesh', solid.name],
      ['Material', `${solid.parts[0].material ?? 'unnamed'}, ${blocking(solid.parts[0])}`],
      ['Point', placeText(point, space)],
      [
        'Normal',
        space
          .toGameDirection(normal)
          .map((part) => fixed(part))
          .join(', '),
      ],
    ];
  }
  if (tool.kind === 'measure') {
    if (measured.length < 2)
      return `Click the ${measured.length === 0 ? 'first' : 'second'} point. It snaps to cameras and targets.`;
    const [from, to] = measured;
    return [
      ['Distance', lengthText(distance(from, to), space)],
      ['Level', lengthText(Math.hypot(to[0] - from[0], to[2] - from[2]), space)],
      ['Rise', lengthText(to[1] - from[1], space)],
    ];
  }
  if (mode === 'fly') return 'Drag to look. W A S D move, Q E sink and rise, Shift is faster.';
  const held = heldOf(session);
  if (!held || !canEdit(session) || (held.part === undefined && !tunables.get(held.path)?.gizmo)) return undefined;
  const name = typeof held.part === 'number' ? `key ${held.part + 1}` : held.part ? 'the target' : held.path;
  return `Drag a handle of ${name}. Ctrl snaps, Esc lets go.`;
}

export function ToolCard({ session, view }: { session: Session; view: DebugView }): ReactNode {
  const found = reading(session, view);
  if (found === undefined) return null;
  if (typeof found === 'string') return <p className="hud-plate hud-card dim">{found}</p>;
  return (
    <dl className="hud-plate hud-card" data-testid="tool-reading">
      {found.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="clip">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
