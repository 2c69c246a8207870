import Phaser from 'phaser';
import { wanted } from '../keys';

/** A game that knows nothing of Camscope. Run with A and D, and jump with W. */
const TILE = 32;
const [COLUMNS, ROWS] = [120, 20];
const isSolid = (column: number, row: number): boolean => row >= 12 || (row >= 10 && column % 16 === 15);

class Yard extends Phaser.Scene {
  hero!: Phaser.GameObjects.Rectangle;

  create(): void {
    this.add.graphics().fillStyle(0x8fbc8f).fillRect(0, 0, TILE, TILE).generateTexture('grass', TILE, TILE).destroy();
    const data = Array.from({ length: ROWS }, (_, row) =>
      Array.from({ length: COLUMNS }, (_, column) => (isSolid(column, row) ? 0 : -1)),
    );
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    const floor = map.createLayer(0, map.addTilesetImage('grass') ?? []) as Phaser.Tilemaps.TilemapLayer;
    floor.setName('floor').setCollision(0);
    this.add.text(4, 4, 'A, D and W').setScrollFactor(0);

    this.hero = this.add.rectangle(17 * TILE, 11.25 * TILE, 24, 48, 0xff6347).setName('hero');
    this.physics.add.collider(this.physics.add.existing(this.hero), floor);
    const camera = this.cameras.main.setBounds(0, 0, COLUMNS * TILE, ROWS * TILE).setZoom(1.25);
    camera.startFollow(this.hero, false, 0.1, 0.1).setDeadzone(camera.width / 8, camera.height / 8);
  }

  override update(): void {
    const { right, ahead } = wanted();
    const body = this.hero.body as Phaser.Physics.Arcade.Body;
    body.setVelocityX(3 * TILE * right);
    if (ahead > 0 && body.blocked.down) body.setVelocityY(-13 * TILE);
  }
}

export const yard = new Yard('yard');
export const game = new Phaser.Game({
  width: innerWidth,
  height: innerHeight,
  backgroundColor: '#b0c4de',
  banner: false,
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 30 * TILE } } },
  scene: yard,
});
