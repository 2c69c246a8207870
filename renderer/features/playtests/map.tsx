import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { HEATS, heatText, type MapDrawing, NUMBER, NUMBERED } from '../../../core/playtests/drawing';
import type { SpotWords } from '../../../core/playtests/trouble-map';
import { Button, IconButton } from '../../kit/ui/controls';
import { useZoom } from './use-zoom';
import { useView } from './view';

const ZOOM_STEP = 1.5;

interface MapProps {
  drawing: MapDrawing;
  spots: SpotWords[];
}

/** One floor of a level, with its hot spots. At first it is the floor that has the worst. */
export function TroubleMap({ drawing, spots }: MapProps): ReactNode {
  const { spot: chosen, floor = drawing.spots[0]?.floor ?? 0 } = useView();
  const { ref, props, pixelsPerUnit, zoomBy, reveal, fit } = useZoom(drawing.width, drawing.height);
  const { name, visited, ground, walls } = drawing.floors[floor];
  const own = [...drawing.spots.entries()].filter(([, spot]) => spot.floor === floor).reverse();
  const target = chosen === undefined ? undefined : drawing.spots[chosen];
  const show = useEffectEvent(reveal);
  useEffect(() => target && show(target.x, target.y), [target]);
  const pick = (spot: number): { onClick(): void } => ({ onClick: () => useView.setState({ spot, floor }) });
  return (
    <div className="panel">
      <div className="toolbar">
        <Floors drawing={drawing} shown={floor} />
        <span className="grow" />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Show the whole map" onClick={fit} />
      </div>
      <div className="fill">
        <svg ref={ref} className="trouble-map cover" role="img" aria-label={`Trouble map: ${name}`} {...props}>
          {visited.map(({ path, shade }) => (
            <path key={shade} className={`visited shade-${shade}`} d={path} />
          ))}
          {own.map(([i, { heat, around, faulty }]) => (
            <g key={i} className={`spot heat-${heat}`} data-spot={i + 1} {...pick(i)}>
              <title>{spots[i].tally}</title>
              <path className="around" d={around} />
              <path d={faulty} />
            </g>
          ))}
          <path className="ground" d={ground} />
          <path className="walls" d={walls} />
          {target?.floor === floor && <path className="picked" d={target.faulty} />}
          {own
            .filter(([i]) => i < NUMBERED || i === chosen)
            .map(([i, { x, y }]) => (
              <g
                key={i}
                className={i === chosen ? 'number chosen' : 'number'}
                transform={`translate(${x} ${y}) scale(${1 / pixelsPerUnit}) translate(${NUMBER.offset} -${NUMBER.offset})`}
                {...pick(i)}
              >
                <circle r={NUMBER.radius} />
                <text y={4}>{i + 1}</text>
              </g>
            ))}
        </svg>
      </div>
      <Key square={drawing.square} />
    </div>
  );
}

function Floors({ drawing, shown }: { drawing: MapDrawing; shown: number }): ReactNode {
  if (drawing.floors.length === 1) return <b>{drawing.floors[0].name}</b>;
  return drawing.floors.map(({ name }, floor) => (
    <Button key={name} aria-pressed={floor === shown} onClick={() => useView.setState({ floor, spot: undefined })}>
      {name}
      <span className="badge" title="Hot spots">
        {drawing.spots.filter((spot) => spot.floor === floor).length}
      </span>
    </Button>
  ));
}

function Key({ square }: { square: string }): ReactNode {
  return (
    <div className="toolbar below map-key dim">
      <span>Faults for each second spent there:</span>
      {HEATS.map((from, heat) => (
        <span key={from}>
          <span className={`swatch heat-${heat}`} /> {heatText(heat)}
        </span>
      ))}
      <span>
        <span className="swatch visited" /> visited, with none
      </span>
      <span>A square is {square} wide.</span>
    </div>
  );
}
