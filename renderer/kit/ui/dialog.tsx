import * as Radix from '@radix-ui/react-dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './controls';

const useDialog = create<{ title?: string; content?: ReactNode }>(() => ({}));

/** What had the focus, and gets it back. */
let opener: Element | null = null;

export function openDialog(title: string, content: ReactNode): void {
  if (useDialog.getState().title === undefined) opener = document.activeElement;
  useDialog.setState({ title, content });
}

export function closeDialog(): void {
  useDialog.setState({ title: undefined, content: undefined });
}

/** For a dialog that nobody asked for just now, and that must not take the place of another. */
export function whenNoDialog(open: () => void): void {
  const isFree = (): boolean => useDialog.getState().title === undefined;
  if (isFree()) {
    open();
    return;
  }
  const stop = useDialog.subscribe(() => {
    if (!isFree()) return;
    stop();
    open();
  });
}

export function DialogHost(): ReactNode {
  const { title, content } = useDialog();
  return (
    <Radix.Root open={title !== undefined} onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          className="dialog"
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <Radix.Title>{title}</Radix.Title>
          {content}
          <IconButton icon={X} label="Close" className="dialog-close" onClick={closeDialog} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A dialog's fields and its buttons. Enter submits it. */
export function DialogForm(props: { action: string; onSubmit(data: FormData): void; children: ReactNode }): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        closeDialog();
        props.onSubmit(data);
      }}
    >
      {props.children}
      <footer>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button type="submit" className="primary">
          {props.action}
        </Button>
      </footer>
    </form>
  );
}
