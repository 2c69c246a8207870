import { type ReactNode, useEffect, useState } from 'react';
import type { ImportOptions } from '../../../core/import/options';
import type { TablePreview } from '../../../core/import/preview';
import type { Assumption } from '../../../core/source';
import type { HowRead, RunInfo } from '../../../core/viewer-protocol';
import { messageOf } from '../../../protocol/errors';
import { request, useHub } from '../../kit/hub/connection';
import { openById } from '../../kit/hub/files';
import { Button, SEVERITY_ICONS } from '../../kit/ui/controls';
import { closeDialog, openDialog, whenNoDialog } from '../../kit/ui/dialog';
import { sentence } from '../../kit/ui/format';
import { ColumnsTable } from './columns-table';
import { ImportFields, PresetOffer } from './import-fields';
import { PathPreview } from './path-preview';
import './import.css';

interface Props extends HowRead {
  /** The run that is read again, if the file is open. */
  run?: { id: string; assumptions: Assumption[] };
  /** Why the whole file could not be read with these options. */
  refusal?: string;
}

/** For a file that is open. */
export function askImportSettings({ id, opened }: RunInfo): void {
  if (opened) showDialog({ ...opened, run: { id, assumptions: opened.assumptions } });
}

/** Puts the hub's questions to the user, one at a time. */
export function listenToQuestions(): void {
  /** The files that have been asked of, until the hub has heard that. */
  const asked = new Set<string>();
  const askNext = (): void => {
    const questions = useHub.getState().state?.questions ?? [];
    for (const id of asked) if (!questions.some(({ file }) => file.id === id)) asked.delete(id);
    const next = questions.find(({ file }) => !asked.has(file.id));
    if (!next) return;
    asked.add(next.file.id);
    whenNoDialog(() => {
      // Another window may have answered by now.
      if (useHub.getState().state?.questions.some(({ file }) => file.id === next.file.id)) showDialog(next);
    });
    askNext();
  };
  useHub.subscribe(askNext);
}

function showDialog(props: Props): void {
  openDialog(`How ${props.file.name} is read`, <ImportDialog key={props.file.id} {...props} />);
}

/** The preview of the latest options that the hub has answered for. It has no `preview` if the file is no table. */
function usePreview(
  file: string,
  options: ImportOptions,
): { of?: ImportOptions; preview?: TablePreview; error?: string } {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let isLatest = true;
    request('preview', { file, options }).then(
      (preview) => isLatest && setAnswer({ of: options, preview }),
      (error) => isLatest && setAnswer({ of: options, error: messageOf(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [file, options]);
  return answer;
}

function ImportDialog(props: Props): ReactNode {
  const { file, level, run } = props;
  const [options, setOptions] = useState(props.options);
  const { of, preview, error } = usePreview(file.id, options);
  const failure = error ?? preview?.failure;
  useEffect(() => () => void request('dismissQuestion', { file: file.id }).catch(() => {}), [file.id]);

  const change = (changed: ImportOptions): void => setOptions({ ...options, ...changed });
  // A table's own assumptions follow each change. Those of its level, or of a file that is no table, are the run's.
  const others = (run?.assumptions ?? []).filter(({ option }) => !preview || option === 'levelTurn');
  const submit = (): void => {
    closeDialog();
    openById(file.id, { level: level?.id ?? null, options, isSettled: true, replaces: run?.id }).catch((refused) =>
      whenNoDialog(() => showDialog({ ...props, options, refusal: messageOf(refused) })),
    );
  };
  const alert = failure ?? (options === props.options ? props.refusal : undefined);
  return (
    <form
      className={preview || !of ? 'import wide' : 'import'}
      aria-busy={of !== options}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {preview && (
        <ColumnsTable preview={preview} given={options.columns} onChange={(columns) => change({ columns })} />
      )}
      <div className="import-remarks">
        {alert && <Remark tone="error" text={alert} />}
        {preview && <Doubts preview={preview} onChange={change} />}
      </div>
      <div className="import-body">
        {of && <ImportFields preview={preview} others={others} options={options} onChange={change} />}
        {preview && <PathPreview preview={preview} />}
      </div>
      <footer>
        <Button disabled={Object.keys(options).length === 0} onClick={() => setOptions({})}>
          Forget my choices
        </Button>
        <span className="grow" />
        <Button onClick={closeDialog}>Cancel</Button>
        <Button type="submit" className="primary" autoFocus disabled={failure !== undefined}>
          {run ? 'Read again' : 'Open'}
        </Button>
      </footer>
    </form>
  );
}

/** What a person should look at before the table is opened. */
function Doubts({ preview, onChange }: { preview: TablePreview; onChange(changed: ImportOptions): void }): ReactNode {
  const { assumptions, warnings } = preview;
  const better = assumptions.find(({ option }) => option === 'preset')?.better;
  return (
    <>
      {assumptions.some(({ option }) => option === 'columns') && (
        <Remark tone="warning" text="No names say what the columns mean, so they were guessed from their numbers" />
      )}
      {better && (
        <Remark tone="warning" text={better.reason}>
          <PresetOffer choices={better.choices} onChoose={onChange} />
        </Remark>
      )}
      {warnings.map((text) => (
        <Remark key={text} tone="warning" text={text} />
      ))}
    </>
  );
}

function Remark({
  tone,
  text,
  children,
}: {
  tone: 'error' | 'warning';
  text: string;
  children?: ReactNode;
}): ReactNode {
  const Icon = SEVERITY_ICONS[tone];
  return (
    <div className="import-remark" role={tone === 'error' ? 'alert' : 'status'}>
      <Icon size={14} className={tone} aria-hidden />
      <span>{sentence(text)}</span>
      {children}
    </div>
  );
}
