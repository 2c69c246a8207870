import { Check, EyeOff, MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../../core/analysis/finding';
import { IconButton } from '../../kit/ui/controls';
import { accept } from './accept';
import { meshEntries, placeEntries, problemEntries } from './entries';

export function IntendedButton({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <IconButton
      icon={Check}
      label="This is intended"
      title="Stop counting this problem, wherever it happens"
      showLabel
      onClick={() => accept(problemEntries(findings))}
    />
  );
}

export function OnlyHereButton({ finding }: { finding: Finding }): ReactNode {
  return (
    <IconButton
      icon={MapPin}
      label="Only here"
      title="It is intended at this place, and still counts elsewhere"
      showLabel
      onClick={() => accept(placeEntries(finding))}
    />
  );
}

export function IgnoreMeshButton({ mesh, findings }: { mesh: string; findings: Finding[] }): ReactNode {
  return (
    <IconButton
      icon={EyeOff}
      label="Ignore this mesh"
      title={`Stop counting it when the camera is in, behind or under ${mesh}`}
      showLabel
      onClick={() => accept(meshEntries(mesh, findings))}
    />
  );
}
