import './edits.css';
import type { ReactNode } from 'react';
import type { TunableMessage, TunedValue } from '../../../protocol/messages';
import { NumberField, Slider, showValue } from './fields';

const COMPONENTS = ['x', 'y', 'z', 'w'];

interface EditorProps {
  tunable: TunableMessage;
  /** Its accessible name. */
  name: string;
  value: TunedValue | undefined;
  disabled?: boolean;
  onCommit(value: TunedValue): void;
  onSlide(value: number): void;
  onRelease?(): void;
}

/** The controls that fit a tunable's kind of value. */
export function Editor({ tunable, name, value, disabled, onCommit, onSlide, onRelease }: EditorProps): ReactNode {
  const { choices, unit } = tunable;
  const common = { limits: tunable, disabled };
  const unitLabel = <span className="unit clip">{unit}</span>;
  if (choices) {
    const index = choices.indexOf(value as string);
    return (
      <select
        className="grow"
        aria-label={name}
        value={index < 0 ? showValue(value) : String(value)}
        disabled={disabled}
        onChange={({ target }) => onCommit(choices[target.selectedIndex])}
      >
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
        {index < 0 && <option disabled>{showValue(value)}</option>}
      </select>
    );
  }
  if (typeof value === 'boolean') {
    return (
      <input
        type="checkbox"
        aria-label={name}
        checked={value}
        disabled={disabled}
        onChange={({ target }) => onCommit(target.checked)}
      />
    );
  }
  if (typeof value === 'number') {
    return (
      <>
        <Slider {...common} name={name} value={value} onSlide={onSlide} onRelease={onRelease} />
        <NumberField {...common} name={name} value={value} onCommit={onCommit} />
        {unitLabel}
      </>
    );
  }
  if (!Array.isArray(value)) return <span className="grow clip dim">{showValue(value)}</span>;
  const parts = value.map((_, i) => (value.length <= COMPONENTS.length ? COMPONENTS[i] : String(i + 1)));
  return (
    <>
      <span className="components">
        {parts.map((part, i) => (
          <NumberField
            key={part}
            {...common}
            name={`${name} ${part}`}
            value={value[i]}
            onCommit={(number) => onCommit(value.map((old, at) => (at === i ? number : old)))}
          />
        ))}
      </span>
      {unitLabel}
    </>
  );
}
