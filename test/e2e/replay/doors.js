/**
 * A game whose camera is a checksum of all that has come into its page, in order, so that any turn out of place moves it by
 * metres. `EXTRA` stands for a change to its code.
 */
const scope = connect({ name: 'doors', url: 'ws://127.0.0.1:1/agent' });
const settings = { height: 1 };
scope.tune('view', settings, { height: { min: 0, max: 9 } });
const seen = new Set();
let sum = 0;

function mix(door, ...values) {
  seen.add(door);
  const text = JSON.stringify([door, values, performance.now(), Date.now(), new Date(), Math.random()]);
  for (const letter of text) sum = (sum * 31 + letter.codePointAt(0)) % 1_000_003;
}

const fields = ['clientX', 'clientY', 'buttons', 'deltaY', 'code', 'keyCode', 'shiftKey', 'pointerType'];
for (const type of ['pointerdown', 'mousemove', 'click', 'mousewheel', 'keydown', 'keyup'])
  addEventListener(
    type,
    (event) => event.target.id === 'name' || mix(type, event.target.id, ...fields.map((key) => event[key])),
  );
addEventListener('pointerdown', ({ target, pointerId }) => target.setPointerCapture(pointerId));
addEventListener('touchstart', ({ touches }) => mix('touchstart', touches.length, touches[0].clientX));
addEventListener('resize', () => mix('resize', innerWidth));
document.querySelector('#zoom').addEventListener('input', ({ target }) => mix('slider', target.value));
document.querySelector('#post').addEventListener('click', () => fetch('/score', { method: 'POST' }).catch(() => {}));
new ResizeObserver(([{ contentRect }]) => mix('observer', contentRect.width)).observe(document.body);
mix('storage', localStorage.getItem('level'));

// It answers after any delay, but in order: what a worker says is not on the tape, only when it is heard.
const echo = `let last = Promise.resolve();
  const wait = () => new Promise((done) => setTimeout(done, Math.random() * 40));
  onmessage = ({ data }) => (last = last.then(wait).then(() => postMessage(data)));`;
const worker = new Worker(URL.createObjectURL(new Blob([echo])));
worker.onmessage = ({ data }) => mix('worker', data);
const channel = new MessageChannel();
channel.port1.onmessage = ({ data }) => mix('message', data);
const cleared = setTimeout(() => mix('never'), 50);
clearTimeout(cleared);

let round = 0;
setInterval(() => {
  mix('interval');
  const file = `/slow/${round++}`;
  setTimeout(() => mix('timeout'), Math.random() * 30);
  fetch(file)
    .then((response) => response.text())
    .then((text) => mix('fetch', text));
  const request = new XMLHttpRequest();
  request.onreadystatechange = () => request.readyState === 4 && mix('xhr', request.responseText);
  request.open('GET', file);
  request.send();
  const image = new Image();
  image.onload = () => mix('image', image.width);
  image.src = `${file}.svg`;
  worker.postMessage(round);
  channel.port2.postMessage(round);
}, 100);

let frames = 0;
requestAnimationFrame(function frame(timeMs) {
  requestAnimationFrame(frame);
  scope.frame(1 / 60, () => {
    mix('frame', timeMs, navigator.getGamepads()[0]?.axes);
    // A loop that waits for the clock.
    for (const until = performance.now() + 0.3; performance.now() < until; );
    scope.camera('sum').pose({ x: sum % 1000, y: settings.height, z: frames++ });
  });
  EXTRA;
});

Object.assign(window, { seen, frameCount: () => frames });
