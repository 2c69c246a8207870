import type { ComponentType } from 'react';
import type { Problem } from '../../core/analysis/finding';
import type { TunableMessage } from '../../protocol/messages';
import type { ActionList, MenuName } from './actions/action';
import type { MarkerLane } from './charts/lane';
import type { Pen } from './scene/draw/pen';
import type { Layer } from './scene/moment';
import type { Session } from './session/session';

export interface PanelKind {
  /** Stored layouts name it by this. */
  id: string;
  title: string;
  component: ComponentType;
  /** The panel that it opens beside, as another tab. */
  beside?: string;
  /** With this, it opens to the right of that panel instead, and takes this share of its width. */
  widthShare?: number;
  /** In pixels. Opening it makes its place at least this high. */
  height?: number;
  /** It is not in the default layout. */
  onDemand?: boolean;
  /** It needs no run, and goes on while it is hidden. */
  standalone?: boolean;
}

/** All that one folder of `features/` adds to the viewer. */
export interface Feature {
  panels?: PanelKind[];
  actions?: Partial<Record<MenuName, ActionList>>;
  /** They are drawn over the level, in the order of the features. Each gets a switch. */
  layers?: Layer[];
  /** Draws what can be dragged in the debug view. */
  drawHandles?(pen: Pen, session: Session): void;
  /** It lies over the debug view's picture. */
  Inset?: ComponentType;
  /** Lanes of the timeline, each a list of things that happened. */
  lanes?(session: Session): MarkerLane[];
  /** It stands in each row of the Tuning panel. */
  TunableButton?: ComponentType<{ tunable: TunableMessage }>;
  /** It stands among the buttons of a problem that counts. */
  ProblemButton?: ComponentType<{ problem: Problem }>;
  /** Called once, when the window opens. */
  start?(): void;
  /** Called for each session, before its data comes. */
  watch?(session: Session): void;
}

let installed: readonly Feature[] = [];

export function installFeatures(features: readonly Feature[]): void {
  installed = features;
}

/** What the features have of one kind, in their order. This is how one uses another's parts without knowing it. */
export function fromFeatures<Kind extends keyof Feature>(kind: Kind): NonNullable<Feature[Kind]>[] {
  return installed.flatMap((feature) => (feature[kind] ? [feature[kind]] : []));
}
