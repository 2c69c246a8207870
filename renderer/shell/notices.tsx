import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CHOSEN } from '../../core/import/reading';
import { gapsSentence, gapText } from '../../core/model/gap';
import type { Assumption } from '../../core/source';
import type { Job } from '../../core/viewer-protocol';
import { choiceLabel } from '../features/files/choice-labels';
import { askImportSettings } from '../features/files/import-dialog';
import { PresetOffer } from '../features/files/import-fields';
import { performById } from '../kit/actions/menus';
import { request, useHub } from '../kit/hub/connection';
import { readAgain, useUpload } from '../kit/hub/files';
import { useUpdates } from '../kit/session/hooks';
import type { Session } from '../kit/session/session';
import { useCurrent } from '../kit/session/sessions';
import { Button, IconButton, SEVERITY_ICONS } from '../kit/ui/controls';
import { gapAsShown, sentence } from '../kit/ui/format';
import { complain } from '../kit/ui/toasts';

const MAX_SHOWN = 3;

interface Notice {
  tone: keyof typeof SEVERITY_ICONS;
  text: string;
  button?: ReactNode;
  onDismiss?(): void;
}

function assumedText({ option, label, value }: Assumption): string {
  const lowered = option === 'eulerOrder' ? label : label.toLowerCase();
  return option === 'columns' ? 'what the columns mean' : `${lowered} ${choiceLabel(option, value)}`;
}

function noticesOf({ info, timeline }: Session): Notice[] {
  const assumed = info.opened?.assumptions.filter(({ reason }) => reason !== CHOSEN) ?? [];
  const gaps = timeline.gaps();
  const shownGaps = gaps.map((gap) => gapAsShown(gap, timeline.startTime));
  const warnings = [...info.warnings, ...timeline.model.warnings].filter(
    (text) => !gaps.some((gap) => gapText(gap) === text),
  );
  if (timeline.model.past?.hasLetGo)
    warnings.push('The level has changed so often that its oldest shapes are no longer drawn.');
  const notices: Notice[] = [
    ...(gaps.length > 0
      ? [{ tone: 'error' as const, text: `${gapsSentence(shownGaps)} Faults in what is missing are not shown.` }]
      : []),
    ...info.alerts.map((text): Notice => ({ tone: 'error', text })),
    ...warnings.map((text): Notice => ({ tone: 'warning', text })),
  ];
  if (info.status?.hidden) {
    notices.unshift({
      tone: 'info',
      text: "The game's tab is hidden, so it gets no frames. Edits still reach it. Give it a window of its own.",
    });
  }
  for (const { better } of info.opened?.assumptions ?? []) {
    if (!better) continue;
    notices.push({
      tone: 'warning',
      text: better.reason,
      button: (
        <PresetOffer choices={better.choices} onChoose={(options) => readAgain(info, { options }).catch(complain)} />
      ),
    });
  }
  if (assumed.length > 0) {
    notices.push({
      tone: 'info',
      text: `Assumed: ${assumed.map(assumedText).join(', ')}`,
      button: <Button onClick={() => askImportSettings(info)}>Change…</Button>,
    });
  }
  return notices;
}

/** Lines under the top bar: what went wrong, what was assumed, and what is being read or written. */
export function Notices(): ReactNode {
  const { status, state } = useHub();
  const { session } = useCurrent();
  const { upload } = useUpload();
  const [dismissed, setDismissed] = useState<string[]>([]);
  useUpdates(session, 500);
  const dismiss = (alert = ''): unknown => request('dismiss', { alert }).catch(complain);
  const keyOf = ({ text }: Notice): string => `${session?.info.id} ${text}`;
  const notices: Notice[] = [
    ...(status === 'lost' && state
      ? [{ tone: 'error' as const, text: 'The hub has stopped. What has arrived can still be read.' }]
      : []),
    ...(state?.alerts ?? []).map(
      ({ text, origin }): Notice => ({
        tone: 'error',
        text,
        button: origin && (
          <Button title="Until Camscope closes" onClick={() => request('allowOrigin', { origin }).catch(complain)}>
            It is mine: allow it
          </Button>
        ),
        onDismiss: () => dismiss(text),
      }),
    ),
    ...(session ? noticesOf(session) : []),
    ...(state?.disk.notice
      ? [{ tone: 'info' as const, text: state.disk.notice, onDismiss: () => dismiss(state.disk.notice) }]
      : []),
  ].filter((notice) => !dismissed.includes(keyOf(notice)));

  return (
    <>
      {notices.slice(0, MAX_SHOWN).map((notice, i) => {
        const Icon = SEVERITY_ICONS[notice.tone];
        const more = i === MAX_SHOWN - 1 ? notices.length - MAX_SHOWN : 0;
        return (
          <div key={notice.text} className={`notice ${notice.tone}`} role={notice.tone === 'info' ? 'status' : 'alert'}>
            <Icon size={14} />
            <span className="text">{sentence(notice.text)}</span>
            {notice.button}
            <span className="grow" />
            {more > 0 && <span className="dim">{more} more</span>}
            <IconButton
              icon={X}
              label="Dismiss"
              onClick={notice.onDismiss ?? (() => setDismissed([...dismissed, keyOf(notice)]))}
            />
          </div>
        );
      })}
      <div className="jobs">
        {upload && <JobLine job={upload} onCancel={upload.cancel} />}
        {state?.jobs.map((job) => (
          <JobLine key={job.id} job={job} onCancel={() => request('cancel', { job: job.id }).catch(complain)} />
        ))}
        {session && !session.caughtUp && status === 'open' && state?.jobs.length === 0 && <Loading session={session} />}
      </div>
    </>
  );
}

function JobLine({ job, onCancel }: { job: Pick<Job, 'label'> & { progress?: number }; onCancel(): void }): ReactNode {
  return (
    <div className="toast">
      <span className="clip">{job.label}</span>
      <progress value={job.progress} aria-label={job.label} />
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}

function Loading({ session }: { session: Session }): ReactNode {
  const close = (): void => void performById('close');
  return <JobLine job={{ label: `Loading ${session.info.name}`, progress: session.loaded }} onCancel={close} />;
}
