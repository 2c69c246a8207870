import type { Vec3 } from '../../protocol/frame';
import { distance, dot, length, scale, subtract } from '../math/vector';
import type { Summary } from './finding';
import type { Sample } from './signals/sample';

/** Seconds. Turn rate is averaged over this long, so that one noisy frame is not the peak. */
const TURN_WINDOW = 0.1;

/** Adds up the figures of the main view. Nothing is measured across a cut or a gap. */
export class Summarizer {
  private readonly figures: Summary = { frames: 0, start: 0, duration: 0 };
  private turn = { degrees: 0, seconds: 0 };
  private readonly jerk = { squares: 0, seconds: 0 };
  private readonly lag = { sum: 0, seconds: 0 };
  private velocity: Vec3 | undefined;
  private acceleration: Vec3 | undefined;
  private dts = [0, 0];

  push(time: number, sample: Sample | undefined): void {
    const { figures } = this;
    if (figures.frames++ === 0) figures.start = time;
    figures.duration = time - figures.start;
    if (!sample || sample.dt === 0) {
      this.velocity = undefined;
      this.acceleration = undefined;
      return;
    }
    const { dt } = sample;
    if (sample.sight) figures.hiddenSeconds = (figures.hiddenSeconds ?? 0) + (sample.sight.state === 'hidden' ? dt : 0);
    if (sample.offScreen !== undefined) {
      figures.offScreenSeconds = (figures.offScreenSeconds ?? 0) + (sample.offScreen ? dt : 0);
    }
    if (sample.rotation) this.addTurn(sample);
    if (sample.desired) {
      const lag = distance(sample.desired, sample.position);
      figures.peakLag = Math.max(figures.peakLag ?? 0, lag);
      this.lag.sum += lag * dt;
      this.lag.seconds += dt;
    }
    this.addJerk(sample);
  }

  summary(): Summary {
    const { jerk, lag } = this;
    return {
      ...this.figures,
      ...(jerk.seconds > 0 && { rmsJerk: Math.sqrt(jerk.squares / jerk.seconds) }),
      ...(lag.seconds > 0 && { meanLag: lag.sum / lag.seconds }),
    };
  }

  private addTurn(sample: Sample): void {
    const { turn, figures } = this;
    turn.degrees += length(sample.turn);
    turn.seconds += sample.dt;
    if (turn.seconds < TURN_WINDOW - 1e-6) return;
    figures.peakTurnRate = Math.max(figures.peakTurnRate ?? 0, turn.degrees / turn.seconds);
    this.turn = { degrees: 0, seconds: 0 };
  }

  /** Divided differences, which are exact for a cubic however uneven the steps. */
  private addJerk({ step, dt }: Sample): void {
    const [older, old] = this.dts;
    const velocity = scale(step, 1 / dt);
    const acceleration = this.velocity && scale(subtract(velocity, this.velocity), 2 / (dt + old));
    if (acceleration && this.acceleration) {
      const jerk = scale(subtract(acceleration, this.acceleration), 3 / (dt + old + older));
      this.jerk.squares += dot(jerk, jerk) * dt;
      this.jerk.seconds += dt;
    }
    this.velocity = velocity;
    this.acceleration = acceleration;
    this.dts = [old, dt];
  }
}
