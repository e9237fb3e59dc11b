// Makes a double-click on a button one action. Its second click would land on whatever the first has uncovered.

const DOUBLE_CLICK_MS = 500;
/** How far the second press may lie from the first, in CSS pixels. */
const MOST_DISTANCE = { mouse: 6, finger: 24 };
const CONTROLS = 'button, .cards svg';
/** The controls that are meant to be pressed again and again. */
const REPEATED = '[data-command]';

export function guardAgainstDoubleClicks() {
  /** @type {{ control: Element, click: MouseEvent } | undefined} The last click, if it was on a control. */
  let first;
  let isSecondPress = false;

  /** @param {Event} event */
  const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);
  /**
   * Says whether the second press of a double-click should be ignored, given where the two presses landed.
   * @param {Event} event
   */
  function shouldIgnore(event) {
    const [earlier, later] = [first?.control, controlOf(event)];
    if (!earlier) return false;
    // On a phone, Stop takes the place of Start.
    const isPlaying = earlier.closest('#play-buttons') && later?.closest('#play-buttons');
    return !isPlaying && !(later === earlier && earlier.matches(REPEATED));
  }

  /**
   * Says whether a press is soon and near enough to be the second of a double-click. A mouse counts its own clicks, but
   * only after the board would have begun to draw.
   * @param {PointerEvent} event
   */
  function isTimedAsSecond(event) {
    const isMouse = event.pointerType === 'mouse';
    if (!first || (isMouse && !(event.target instanceof HTMLCanvasElement))) return false;
    const distance = Math.hypot(event.clientX - first.click.clientX, event.clientY - first.click.clientY);
    return (
      event.timeStamp - first.click.timeStamp < DOUBLE_CLICK_MS &&
      distance <= MOST_DISTANCE[isMouse ? 'mouse' : 'finger']
    );
  }

  /** @param {MouseEvent} event */
  function guard(event) {
    if (event.type === 'pointerdown') isSecondPress = isTimedAsSecond(/** @type {PointerEvent} */ (event));
    // A click that a key or a script has made counts no presses.
    else if (event.detail === 0) return;
    if ((isSecondPress || event.detail > 1) && shouldIgnore(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click') {
      const control = controlOf(event);
      first = control ? { control, click: event } : undefined;
    }
  }

  for (const type of /** @type {const} */ (['pointerdown', 'mousedown', 'click'])) addEventListener(type, guard, true);
}
