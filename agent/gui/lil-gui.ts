import { afterEach } from '../kit/patch';
import { type Control, choicesOf, type Panel } from './control';

interface Controller {
  property: string;
  _name: string;
  _min?: number;
  _max?: number;
  _step?: number;
  _stepExplicit?: boolean;
  _values?: unknown[];
  _disabled?: boolean;
  /** Only a colour has this. */
  _format?: object;
  getValue(): unknown;
  setValue(value: unknown): unknown;
  _callOnFinishChange(): void;
}

export interface LilGui {
  domElement?: Node;
  _title: string;
  controllers: Controller[];
  folders: LilGui[];
}

export function lilGui(gui: LilGui): Panel {
  return { element: gui.domElement, controls: () => controlsOf(gui, []) };
}

function controlsOf(gui: LilGui, folders: string[]): Control[] {
  const own = gui.controllers.filter(({ _format, _disabled }) => !_format && !_disabled);
  return [
    ...own.map((controller) => controlOf(controller, folders)),
    ...gui.folders.flatMap((folder) => controlsOf(folder, [...folders, folder._title])),
  ];
}

function controlOf(controller: Controller, folders: string[]): Control {
  const { property, _name: label, _min: min, _max: max, _step, _stepExplicit, _values } = controller;
  return {
    ...{ source: controller, folders, property, label },
    options: _values ? { choices: choicesOf(_values) } : { min, max, step: _stepExplicit ? _step : undefined },
    read: () => controller.getValue(),
    write(value) {
      controller.setValue(value);
      controller._callOnFinishChange();
    },
    listen: (hear) => afterEach(controller, 'setValue', hear),
  };
}
