// Draws the icons, each of which is a path of strokes on a 24x24 grid.

import { all, pathPicture } from './dom.js';

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const LENS = `${circle(10.5, 10.5, 7)}M16 16l5 5M7.5 10.5h6`;
const CORNERS = 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5';
const PIPS = [
  circle(8.5, 8.5, 0.4),
  circle(15.5, 8.5, 0.4),
  circle(12, 12, 0.4),
  circle(8.5, 15.5, 0.4),
  circle(15.5, 15.5, 0.4),
];

/** @type {Record<string, string>} */
const ICONS = {
  back: 'M18 6v12l-9-6zM6 6v12',
  boards: 'M7 4h10v17l-5-4-5 4z',
  check: 'M5 12.5l4.5 4.5L19 7',
  clear: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  cut: `${circle(7, 18, 2.5)}${circle(17, 18, 2.5)}M8.5 16L17 3M15.5 16L7 3`,
  dice: `M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3${PIPS.join('')}`,
  download: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14',
  draw: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  erase: 'M9 20l-5.5-5.5L14 4l7 7-9 9zM8.5 9.5l7 7M12 20h8',
  figures: 'M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h11',
  file: 'M3 19V5h6l2 3h10v11z',
  fit: CORNERS,
  flask: 'M9 3h6M10 3v6L4.5 19q-.8 2 1.5 2h12q2.3 0 1.5-2L14 9V3M7 15h10',
  flipX: 'M12 3v18M8 7v10H3zM16 7v10h5z',
  flipY: 'M3 12h18M7 8h10V3zM7 16h10v5z',
  follow: CORNERS + circle(12, 12, 2.5),
  goTo: 'M6 21V4h13l-3 4.5 3 4.5H6',
  graph: 'M4 4v16h16M8 15l3.5-5 3.5 3 4-6',
  help: `${circle(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 16.8v.1`,
  label: 'M5 7V5h14v2M12 5v14M9 19h6',
  outline: 'M4 10h10v10H4zM4 6h6M17 4h4v4h-4zM9 15h.01',
  identify: 'M9.5 18h5M10.5 21h3M9.5 15q0-1.5-1.5-3a5.5 5.5 0 1 1 8 0q-1.5 1.5-1.5 3z',
  learn: 'M12 7Q9 4 3 5v13q6-1 9 2 3-3 9-2V5q-6-1-9 2v13',
  menu: 'M4 6h16M4 12h16M4 18h16',
  minus: 'M5 12h14',
  more: 'M9 6l6 6-6 6',
  pan: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
  paste: 'M9 5H5v16h14V5h-4M9 3h6v4H9z',
  patterns: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  phase: `${circle(12, 12, 8.5)}M12 7v5l3.5 2`,
  pinch: 'M4 20l6-6M4 14.5V20h5.5M20 4l-6 6M20 9.5V4h-5.5',
  plus: 'M5 12h14M12 5v14',
  race: 'M4 3v18M8 7h13M8 12h7M8 17h3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2',
  reset: 'M4 4v5h5M4.5 9a8 8 0 1 1 0 6',
  rotateLeft: 'M4 12h9v9H4zM12 2L9 5l3 3M9 5h4q7 0 7 8',
  rotateRight: 'M11 12h9v9h-9zM12 2l3 3-3 3M15 5h-4q-7 0-7 8',
  select: 'M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3',
  settings: `M3 7h9M18 7h3M3 17h3M12 17h9${circle(15, 7, 3)}${circle(9, 17, 3)}`,
  share: `${circle(6, 12, 2.5)}${circle(18, 5.5, 2.5)}${circle(18, 18.5, 2.5)}M8.3 10.8l7.4-4.1M8.3 13.2l7.4 4.1`,
  start: 'M6 4v16l14-8z',
  step: 'M6 6v12l9-6zM18 6v12',
  stop: 'M6 6h12v12H6z',
  tap: circle(12, 12, 2.5) + circle(12, 12, 8),
  target: `${circle(12, 12, 6.5)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  teach: 'M2 9.5L12 5l10 4.5L12 14zM6 11.5V17q6 4 12 0v-5.5M22 9.5V15',
  undo: 'M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2',
  zoomIn: `${LENS}M10.5 7.5v6`,
  zoomOut: LENS,
};

/** @param {string} name */
export const icon = (name) => pathPicture('0 0 24 24', ICONS[name]);

export function addIcons() {
  for (const button of all('[data-icon]')) {
    button.title = button.textContent ?? '';
    button.prepend(icon(button.dataset.icon ?? ''));
  }
}
