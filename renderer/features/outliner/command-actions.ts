import type { ActionList } from '../../kit/actions/action';
import { submenu } from '../../kit/actions/action';
import { engage, isEngaged, sendCommand, sendPoint } from '../../kit/scene/commands';
import { viewOf } from '../../kit/scene/debug-view';

/** A game with more than this many has the rest in the Scene panel. */
const MAX_COMMAND_ITEMS = 40;

export const commandActions: ActionList = (session) => {
  if (!session) return [];
  const actions = session.timeline.model.commands.values().flatMap((command) => {
    const { name, takes, choices = [] } = command;
    if (takes === 'choice')
      return submenu(
        name,
        choices.map((choice) => ({ label: choice, run: () => sendCommand(session, name, choice) })),
      );
    const action = { label: name, checked: isEngaged(session, command), run: () => engage(session, command) };
    const here = {
      label: `${name} (at the debug camera)`,
      run: () => sendPoint(session, name, viewOf(session).debugCamera.position),
    };
    return takes === 'point' ? [action, here] : [action];
  });
  return submenu('Commands of the game', actions.slice(0, MAX_COMMAND_ITEMS)).map((action, i) => ({
    ...action,
    id: `command-${i}`,
    enabled: session.info.connected,
  }));
};
