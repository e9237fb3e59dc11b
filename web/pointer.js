// Turns the mouse, the pen, fingers and the wheel into requests.

/** @import { Send } from "./requests.js" */
/** @import { PointerPhase } from "./wire.js" */
/** @typedef {{ x: number, y: number }} Point */

/** The wheel travel that doubles the zoom. A touchpad's pinch arrives as a wheel with Ctrl, in much smaller amounts. */
const DOUBLING = { wheel: 240, pinch: 70 };
/** The pixels in one unit of a wheel event, for each `deltaMode`. */
const WHEEL_UNITS = [1, 32, 400];
/** A pointer that stays within this many CSS pixels for this long was aimed there, and is not just passing. */
const REST = { pixels: 3, ms: 150 };
/** A pointer that turns up this far inside the board did not come over its edge: a panel has closed under it. */
const EDGE_PIXELS = 60;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function listenToPointer(canvas, send) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** Whether the pressed pointers move the view, rather than use the tool. That holds until all are lifted. */
  let movesView = false;
  /** @type {PointerEvent | undefined} The move that brought a hovering pointer to where it is. */
  let arrival;

  /** @param {MouseEvent} event */
  function locate({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * canvas.width) / box.width,
      // A caption may have changed the height, and the canvas has yet to follow.
      y: ((clientY - box.top) * canvas.width) / box.width,
    };
  }

  /** @type {(phase: PointerPhase, event: MouseEvent) => void} */
  const report = (phase, event) => send({ type: 'pointer', phase, ...locate(event) });

  /**
   * Reports a move or a departure with no button pressed, and any rest that came before it.
   * @param {PointerEvent} event
   */
  function hover(event) {
    const { clientX: x, clientY: y, timeStamp } = event.getCoalescedEvents?.()[0] ?? event;
    const isLeaving = event.type === 'pointerleave';
    const hasMoved =
      !arrival ||
      isLeaving ||
      Math.hypot(event.clientX - arrival.clientX, event.clientY - arrival.clientY) > REST.pixels;
    if (arrival && hasMoved && timeStamp - arrival.timeStamp >= REST.ms) report('rest', arrival);
    report(isLeaving ? 'leave' : 'move', event);
    const { left, top, right, bottom } = canvas.getBoundingClientRect();
    if (!arrival && !isLeaving && Math.min(x - left, y - top, right - x, bottom - y) > EDGE_PIXELS)
      report('rest', event);
    if (hasMoved) arrival = isLeaving ? undefined : event;
  }

  /** Returns the middle of the first two pointers, and the distance between them. */
  function measurePinch() {
    const [a, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  /** @param {PointerEvent} event */
  function moveView(event) {
    const before = measurePinch();
    pressed.set(event.pointerId, locate(event));
    const { x, y, spread } = measurePinch();
    send({ type: 'pan', dx: x - before.x, dy: y - before.y });
    if (spread > 0 && before.spread > 0) send({ type: 'zoom', factor: spread / before.spread, x, y });
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.classList.toggle('touched', event.pointerType === 'touch');
    if (pressed.size === 0) {
      movesView = event.button !== 0;
      if (!movesView) report('down', event);
    } else if (!movesView) {
      movesView = true;
      report('cancel', event);
    }
    pressed.set(event.pointerId, locate(event));
  });

  // Browsers deliver one move a frame. Only a stroke needs the moves in between.
  canvas.addEventListener('pointermove', (event) => {
    canvas.classList.toggle('touched', event.pointerType === 'touch');
    if (pressed.size === 0) return hover(event);
    if (!pressed.has(event.pointerId)) return;
    if (movesView) return moveView(event);
    pressed.set(event.pointerId, locate(event));
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) report('move', move);
  });

  /** @type {(phase: PointerPhase) => (event: PointerEvent) => void} */
  const release = (phase) => (event) => {
    if (pressed.delete(event.pointerId) && !movesView) report(phase, event);
  };
  canvas.addEventListener('pointerup', release('up'));
  canvas.addEventListener('pointercancel', release('cancel'));

  // A finger cannot hover, so the cell it last touched stays the one explained.
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType !== 'touch' && pressed.size === 0) hover(event);
  });

  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const doublings =
        (-event.deltaY * WHEEL_UNITS[event.deltaMode]) / (event.ctrlKey ? DOUBLING.pinch : DOUBLING.wheel);
      if (doublings !== 0) send({ type: 'zoom', factor: 2 ** Math.max(-1, Math.min(1, doublings)), ...locate(event) });
    },
    { passive: false },
  );

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // The middle button would start scrolling, or on Linux paste the text last selected.
  for (const type of /** @type {const} */ (['mousedown', 'mouseup'])) {
    canvas.addEventListener(type, (event) => event.button === 1 && event.preventDefault());
  }
}
