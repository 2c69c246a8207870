import { ChevronDown, ChevronRight, CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { memo } from 'react';

export const SEVERITY_ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info };

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  /** Its accessible name, and its tooltip unless it has a `title`. */
  label: string;
  /** For a switch. */
  pressed?: boolean;
  showLabel?: boolean;
}

/** An icon builds its drawing anew at each render, and most of a live panel's buttons have one. */
export const SteadyIcon = memo(
  ({ icon: Icon, size = 14, className }: { icon: LucideIcon; size?: number; className?: string }): ReactNode => (
    <Icon size={size} className={className} aria-hidden />
  ),
);

export function IconButton({ icon, label, pressed, showLabel, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`${showLabel ? 'button' : 'button icon'} ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      {...rest}
    >
      <SteadyIcon icon={icon} />
      {showLabel && label}
    </button>
  );
}

export function Button({ className = '', ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={`button ${className}`} {...rest} />;
}

/** Makes an element that is not a button answer a click, and Enter. */
export function pressable(onPress: () => void): Pick<ComponentProps<'div'>, 'onClick' | 'onKeyDown'> {
  return { onClick: onPress, onKeyDown: ({ key }) => key === 'Enter' && onPress() };
}

interface SearchProps extends Pick<ComponentProps<'input'>, 'className' | 'placeholder'> {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function Search({ label, onChange, ...rest }: SearchProps): ReactNode {
  return (
    <input
      type="search"
      className="grow"
      placeholder="Search"
      aria-label={label}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}

/** The heading of a group that folds. */
export function FoldButton({
  open,
  onClick,
  children,
}: {
  open: boolean;
  onClick(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="row fold" aria-expanded={open} onClick={onClick}>
      <SteadyIcon icon={open ? ChevronDown : ChevronRight} size={12} className="dim" />
      {children}
    </button>
  );
}

export function Swatch({ color }: { color: string }): ReactNode {
  return <span className="swatch" style={{ background: color }} aria-hidden />;
}

/** What an empty panel says, with the call that would fill it. */
export function Empty({ children, call }: { children: ReactNode; call?: string }): ReactNode {
  return (
    <div className="empty">
      <p>{children}</p>
      {call && <code>{call}</code>}
    </div>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <h3>
        <span className="clip">{title}</span>
        {aside && <span className="aside">{aside}</span>}
      </h3>
      {children}
    </section>
  );
}
