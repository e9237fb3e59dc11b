// Draws the ports of a held part and of the board: an arrow and a word for each, and a glider's lane.

/** @import { PortMark, Viewport } from "./wire.js" */

/** Sizes in CSS pixels. */
const [ARROW, LETTER, GAP] = [7, 12, 12];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {PortMark[]} ports
 * @param {Viewport} viewport
 * @param {{ held: string, board: string, ground: string }} inks
 */
export function drawPorts(context, ports, { width, height, density }, inks) {
  for (const { area, role, heading, hasLane, isHeld } of ports) {
    const colour = isHeld ? inks.held : inks.board;
    const [dx, dy] = heading.map((step) => step / Math.hypot(...heading));
    const outwards = role === 'in' ? -1 : 1;
    context.save();
    context.translate(area.x + area.width / 2, area.y + area.height / 2);
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.5 * density });
    context.globalAlpha = role === 'spare' ? 0.55 : 1;
    if (hasLane) {
      context.setLineDash([2 * density, 5 * density]);
      strokeThrough(context, [0, 0], [outwards * dx * (width + height), outwards * dy * (width + height)]);
    }
    context.setLineDash([]);
    if (role !== 'signal') {
      const size = ARROW * density;
      strokeThrough(context, [-dx * size, -dy * size], [dx * size, dy * size]);
      strokeThrough(context, [dy * size, -dx * size], [dx * size, dy * size], [-dy * size, dx * size]);
      // The word goes beside the lane, and above it where it can.
      const side = (dx > 0 ? 1 : -1) * (size + GAP * density);
      const font = `${LETTER * density}px system-ui, sans-serif`;
      Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle' });
      Object.assign(context, { strokeStyle: inks.ground, lineWidth: 4 * density, lineJoin: 'round' });
      context.strokeText(role, dy * side, -dx * side);
      context.fillText(role, dy * side, -dx * side);
    }
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number][]} points
 */
function strokeThrough(context, ...points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.stroke();
}
