import { type ReactNode, useState } from 'react';
import { CHOICES, type ImportOptions, importOptionsSchema } from '../../../core/import/options';
import { describeSpace, type PresetName, UNITS_PER_METER } from '../../../core/import/presets';
import type { TablePreview } from '../../../core/import/preview';
import { CHOSEN } from '../../../core/import/reading';
import type { Assumption } from '../../../core/source';
import { Button } from '../../kit/ui/controls';
import { sentence } from '../../kit/ui/format';
import { choiceLabel } from './choice-labels';

type OnChange = (changed: ImportOptions) => void;

/** These take any amount, beside their choices. */
const OPEN_ENDED = ['frameRate', 'aspect', 'unitsPerMeter'];
const OTHER = 'other';

/** A table's units can always be changed, also where the file states them and so nothing is assumed. */
function fieldsOf({ assumptions, columns, timeUnit, space }: TablePreview, options: ImportOptions): Assumption[] {
  const [preset, ...rest] = assumptions.filter(({ option }) => option !== 'columns');
  const assumed = (option: string): Assumption | undefined => rest.find((each) => each.option === option);
  const length: Assumption | undefined = space && {
    option: 'unitsPerMeter',
    label: 'Length unit',
    value: String(space.unitsPerMeter),
    reason: options.unitsPerMeter === undefined ? '' : CHOSEN,
    ...assumed('unitsPerMeter'),
    choices: Object.values(UNITS_PER_METER).map(String),
  };
  const stated = timeUnit !== undefined && columns.some(({ meaning }) => meaning === 'time');
  const time: Assumption | undefined =
    assumed('timeUnit') ??
    (stated
      ? {
          option: 'timeUnit',
          label: 'Time unit',
          value: timeUnit,
          choices: [...CHOICES.timeUnit],
          reason: '',
        }
      : undefined);
  const others = rest.filter(({ option }) => option !== 'timeUnit' && option !== 'unitsPerMeter');
  return [preset, length, time, ...others].filter((field) => field !== undefined);
}

interface Props {
  preview: TablePreview | undefined;
  /** Assumptions that the preview knows nothing of. */
  others: Assumption[];
  options: ImportOptions;
  onChange: OnChange;
}

/** Each thing that a file leaves open, with the value that it will be read with. */
export function ImportFields({ preview, others, options, onChange }: Props): ReactNode {
  const fields = [...(preview ? fieldsOf(preview, options) : []), ...others].map((field) => {
    const chosen = options[field.option as keyof ImportOptions];
    // Only the file can say what would be guessed in place of a choice that has been forgotten.
    const isForgotten = chosen === undefined && field.reason === CHOSEN;
    return chosen === undefined
      ? { ...field, value: isForgotten ? '' : field.value }
      : { ...field, value: String(chosen), reason: CHOSEN };
  });
  return (
    <div className="import-fields">
      {fields.map((field) => (
        <Field
          key={field.option}
          field={field}
          detail={
            field.option === 'preset' && preview?.space ? describeSpace(preview.space).replace(/,[^,]*$/, '') : ''
          }
          onChange={onChange}
        />
      ))}
    </div>
  );
}

function Field({ field, detail, onChange }: { field: Assumption; detail: string; onChange: OnChange }): ReactNode {
  const { option, label, value, choices, reason, doubtful } = field;
  const [isTyped, setTyped] = useState(false);
  const isGuess = reason !== CHOSEN && reason !== '';
  const set = (text: string): void => {
    const { data } = importOptionsSchema.safeParse({ [option]: text });
    if (data) onChange(data);
  };
  return (
    <div className="field">
      <label htmlFor={`import-${option}`}>{label}</label>
      <span className="import-choice">
        <select
          id={`import-${option}`}
          name={option}
          value={isTyped ? OTHER : value}
          onChange={({ target }) => {
            const typed = OPEN_ENDED.includes(option) && target.value === OTHER;
            setTyped(typed);
            if (!typed) set(target.value);
          }}
        >
          {[...new Set([...choices, value])].map((choice) => (
            <option key={choice} value={choice}>
              {choice ? choiceLabel(option, choice) : 'As the file suggests'}
            </option>
          ))}
          {OPEN_ENDED.includes(option) && (
            <option value={OTHER}>{option === 'unitsPerMeter' ? 'So many to the metre…' : 'Another…'}</option>
          )}
        </select>
        {isTyped && (
          <input
            aria-label={`${label}, as a number`}
            defaultValue={value}
            onChange={({ target }) => set(target.value)}
            onBlur={() => setTyped(false)}
          />
        )}
      </span>
      {(detail || isGuess) && (
        <small className={doubtful && isGuess ? 'warning' : ''}>
          {[detail && sentence(detail), isGuess && sentence(`${doubtful ? 'A guess' : 'Assumed'}, since ${reason}`)]
            .filter(Boolean)
            .join(' ')}
        </small>
      )}
    </div>
  );
}

export function PresetOffer({ choices, onChoose }: { choices: string[]; onChoose: OnChange }): ReactNode {
  return choices.map((preset) => (
    <Button key={preset} onClick={() => onChoose({ preset: preset as PresetName })}>
      Use {choiceLabel('preset', preset)}
    </Button>
  ));
}
