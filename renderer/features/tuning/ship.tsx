import { shippingCode } from '../../../core/tuning/code';
import type { Session } from '../../kit/session/session';
import { DialogForm, openDialog } from '../../kit/ui/dialog';
import { complain, tell } from '../../kit/ui/toasts';

export function showHowToShip({ info: { tuning }, timeline }: Session): void {
  const code = shippingCode(tuning?.toSave ?? {}, timeline.model.tunables.values());
  const copy = (): void => void navigator.clipboard.writeText(code).then(() => tell('Copied the code'), complain);
  openDialog(
    'Ship the tuning',
    <DialogForm action="Copy the code" onSubmit={copy}>
      <p>Save tuning writes {tuning?.file.path}. A release has those values only if the game applies that file.</p>
      <p>
        Keep it in your project, and run this once the objects exist. It adds under 2 KB, and needs nothing else of
        Camscope.
      </p>
      <pre className="shipping">{code}</pre>
      <p>To keep no file, paste what Edit → Copy as TypeScript gives.</p>
    </DialogForm>,
  );
}
