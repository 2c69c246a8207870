import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  /** Its accessible name, and its tooltip unless it has a `title`. */
  label: string;
  /** For a switch. */
  pressed?: boolean;
  showLabel?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  pressed,
  showLabel,
  className = '',
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`${showLabel ? 'button' : 'button icon'} ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      {...rest}
    >
      <Icon size={14} aria-hidden />
      {showLabel && label}
    </button>
  );
}

export function Button({ className = '', ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={`button ${className}`} {...rest} />;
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
