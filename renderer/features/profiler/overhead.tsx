import type { ReactNode } from 'react';
import type { Profile } from '../../../core/profile/profiler';
import { Property } from '../../kit/series/property';
import { Section } from '../../kit/ui/controls';

/** What a cross-origin isolated page gets in Chromium. */
const FINE_MS = 0.005;

export function resolutionText(resolutionMs: number | undefined): string {
  if (resolutionMs === undefined) return 'not known yet';
  return resolutionMs === 0 ? 'finer than 5 µs' : `${resolutionMs * 1000} µs`;
}

/** How far the figures can be trusted, and what measuring costs the game. */
export function Overhead({ profile: { clockResolutionMs, agent, dropped } }: { profile: Profile }): ReactNode {
  return (
    <div className="scroll cost-tables">
      <Section title="The clock">
        <Property name="resolution" value={resolutionText(clockResolutionMs)} />
        {Number(clockResolutionMs) > FINE_MS && (
          <p className="lacking">
            A shorter zone mostly reads 0. Its mean is still right: see the mean frame. For a finer clock, serve the
            game with <code>Cross-Origin-Opener-Policy: same-origin</code> and{' '}
            <code>Cross-Origin-Embedder-Policy: require-corp</code>.
          </p>
        )}
      </Section>
      <Section title="The agent">
        <Property name="closing and sending a frame" value={agent && agent.meanMs * 1000} unit="µs" decimals={1} />
        <Property name="size of a frame" value={agent?.bytesPerFrame} unit="B" decimals={0} />
        <Property
          name="bandwidth"
          value={agent?.bytesPerSecond && agent.bytesPerSecond / 1024}
          unit="KB/s"
          decimals={1}
        />
        <Property name="frames dropped" value={dropped} />
        <p className="lacking">
          {agent
            ? 'Each recording call is too short to time, and counts in the zone that makes it.'
            : 'This run was not recorded by the agent.'}
        </p>
      </Section>
    </div>
  );
}
