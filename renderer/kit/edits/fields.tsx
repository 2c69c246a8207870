import { type ReactNode, useEffect, useRef, useState } from 'react';
import { counted } from '../../../core/analysis/words/units';
import type { TunableMessage, TunedValue } from '../../../protocol/messages';
import { useTyping } from '../ui/typing';

type Limits = Pick<TunableMessage, 'min' | 'max' | 'step'>;

/** Without the noise of binary fractions, which a designer did not type. */
function showNumber(value: number): string {
  return String(Number(value.toPrecision(10)));
}

/** A value of any shape, in a few words. */
export function showValue(value: TunedValue | undefined): string {
  if (typeof value === 'number') return showNumber(value);
  if (Array.isArray(value)) return `(${value.map(showValue).join(', ')})`;
  return typeof value === 'object' ? `path of ${counted(value.keys.length, 'key')}` : String(value);
}

/** Without a step of the game's, a power of ten that gives a slider some hundreds of positions. */
function stepOf({ min = Number.NaN, max = Number.NaN, step }: Limits): number {
  return step ?? (max - min > 0 && Number.isFinite(max - min) ? 10 ** Math.floor(Math.log10((max - min) / 100)) : 0.1);
}

interface NumberProps {
  name: string;
  value: number;
  limits?: Limits;
  disabled?: boolean;
  onCommit(value: number): void;
}

/** Enter or leaving it commits, Escape gives up, and the arrow keys nudge: ten times as far with Shift. */
export function NumberField({ name, value, limits = {}, disabled, onCommit }: NumberProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (number: number): void => {
    setDraft(undefined);
    onCommit(number);
  };
  const finish = (): void => (draft ? commit(Number(draft)) : setDraft(undefined));
  return (
    <input
      ref={useTyping(finish)}
      type="number"
      step="any"
      className="number"
      aria-label={name}
      value={draft ?? (Number.isFinite(value) ? showNumber(value) : '')}
      placeholder={String(value)}
      disabled={disabled}
      data-committed={draft === undefined}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        const direction = event.key === 'ArrowUp' ? 1 : event.key === 'ArrowDown' ? -1 : 0;
        if (event.key === 'Enter' && draft !== undefined) commit(event.currentTarget.valueAsNumber);
        else if (event.key === 'Escape') setDraft(undefined);
        else if (direction !== 0) {
          event.preventDefault();
          const from = Number(draft || value) || 0;
          commit(Number(showNumber(from + direction * stepOf(limits) * (event.shiftKey ? 10 : 1))));
        }
      }}
    />
  );
}

interface SliderProps {
  name: string;
  value: number;
  limits: Limits;
  disabled?: boolean;
  onSlide(value: number): void;
  onRelease?(): void;
}

/** Nothing, for a number with no range. */
export function Slider({ name, value, limits, disabled, onSlide, onRelease }: SliderProps): ReactNode {
  // The panel renders a few times a second, and the thumb must keep up with the pointer.
  const [held, setHeld] = useState<number>();
  const finish = useRef(onRelease);
  finish.current = onRelease;
  useEffect(() => () => finish.current?.(), []);
  const { min, max } = limits;
  if (!Number.isFinite(min) || !Number.isFinite(max)) return <span className="grow" />;
  const release = (): void => {
    setHeld(undefined);
    onRelease?.();
  };
  return (
    <input
      type="range"
      className="grow"
      aria-label={name}
      min={min}
      max={max}
      step={stepOf(limits)}
      value={held ?? (Number.isFinite(value) ? value : min)}
      disabled={disabled}
      onChange={({ target }) => {
        setHeld(target.valueAsNumber);
        onSlide(target.valueAsNumber);
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyUp={release}
      onBlur={release}
    />
  );
}
