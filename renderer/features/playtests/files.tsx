import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../core/analysis/words/units';
import type { PlaytestsOverview } from '../../../core/viewer-protocol';
import { FoldButton, SteadyIcon } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { complain } from '../../kit/ui/toasts';
import { openRun } from './view';

export function UnreadableFiles({ files }: { files: PlaytestsOverview['unreadable'] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <div className="note error unreadable" role="alert">
      {files.map(({ file, why }) => (
        <p key={file}>
          <SteadyIcon icon={CircleAlert} />
          <span>
            <b>{file}</b> could not be read, and is left out: {sentence(why)}
          </span>
        </p>
      ))}
    </div>
  );
}

export function Files({ runs }: Pick<PlaytestsOverview, 'runs'>): ReactNode {
  const [open, setOpen] = useState(false);
  const remarked = runs.filter(({ remarks }) => remarks.length > 0).length;
  return (
    <section className="section" aria-label="Files">
      <FoldButton open={open} onClick={() => setOpen(!open)}>
        <span className="grow">Files</span>
        <span className="aside">
          {runs.filter(({ passed }) => passed).length} of {counted(runs.length, 'file')} passed
          {remarked > 0 && `, ${remarked} with remarks`}
        </span>
      </FoldButton>
      {open &&
        runs.map(({ file, passed, verdict, remarks }, run) => (
          <button key={file} type="button" className="row entry" onClick={() => openRun(run).catch(complain)}>
            <SteadyIcon icon={passed ? CircleCheck : TriangleAlert} className={passed ? 'dim' : 'warning'} />
            <span className="grow">
              {file}
              <span className="dim">{[verdict, ...remarks.map(sentence)].join(' ')}</span>
            </span>
          </button>
        ))}
    </section>
  );
}
